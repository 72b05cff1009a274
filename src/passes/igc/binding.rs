//! How IGC packs what is bound where into the number of an address space.

use std::fmt;
use std::str::FromStr;

/// One of IGC's conventions, by the year in which it held.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Abi {
    #[default]
    Of2019,
    Of2024,
}

/// What an index selects.
#[derive(Clone, Copy, PartialEq)]
pub enum Resource {
    Texture,
    Sampler,
}

impl Abi {
    /// IGC's number for this kind of resource.
    pub fn kind(self, resource: Resource) -> u32 {
        match (resource, self) {
            (Resource::Texture, _) => 2,
            (Resource::Sampler, Self::Of2019) => 7,
            (Resource::Sampler, Self::Of2024) => 8,
        }
    }

    /// The highest index that an address space has room for.
    pub fn last_index(self) -> u32 {
        match self {
            Self::Of2019 => 0xFFFF,
            Self::Of2024 => 0x1FFF,
        }
    }

    /// The space of a resource whose index is a constant.
    pub fn direct_space(self, resource: Resource, index: u32) -> u32 {
        index | (self.kind(resource) + 1) << 16
    }

    /// The space of a resource whose index is known only when the shader runs.
    pub fn indirect_space(self, resource: Resource) -> u32 {
        let indirect = match self {
            Self::Of2019 => 1 << 20,
            Self::Of2024 => 1 << 21,
        };
        self.direct_space(resource, 0) | indirect
    }
}

impl FromStr for Abi {
    type Err = &'static str;

    fn from_str(year: &str) -> Result<Self, Self::Err> {
        match year {
            "2019" => Ok(Self::Of2019),
            "2024" => Ok(Self::Of2024),
            _ => Err("expected `2019` or `2024`"),
        }
    }
}

impl fmt::Display for Resource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Texture => "texture",
            Self::Sampler => "sampler",
        })
    }
}
