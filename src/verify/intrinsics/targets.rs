//! What the intrinsics of targets ask, beyond their signatures and their `immarg`s.

use super::IntrinsicCall;
use crate::grammar::AttributeKind::Inreg;
use crate::grammar::CallingConvention::{self, *};
use crate::grammar::Change;
use crate::ir::{Op, Value};
use crate::verify::facts::{Scalar, Shape};
use crate::verify::functions::among;
use crate::verify::report::Check;
use crate::verify::state::BodyVerifier;

const CHAIN_FUNCTIONS: &[CallingConvention] = &[AmdgpuCsChain, AmdgpuCsChainPreserve];
/// The shaders that can end in a call of a chain function, apart from those themselves.
const CHAIN_STARTS: &[CallingConvention] =
    &[AmdgpuCs, AmdgpuEs, AmdgpuGs, AmdgpuHs, AmdgpuLs, AmdgpuVs];

impl BodyVerifier<'_> {
    pub(super) fn target_arguments(&self, call: &IntrinsicCall) -> Check {
        let number = |value| self.module.unsigned_value(value).unwrap_or(0);
        match (call.name, call.site.arguments) {
            ("aarch64.prefetch", &[_, writes, level, streams, is_data]) => call.needs(
                number(level) < 4 && [writes, streams, is_data].iter().all(|&it| number(it) < 2),
                "a cache level from 0 to 3, and 0 or 1 for its other numbers",
            ),
            ("aarch64.range.prefetch", &[_, writes, streams, _]) => call.needs(
                number(writes) < 2 && number(streams) < 2,
                "an access and a policy of 0 or 1",
            ),
            (
                "nvvm.setmaxnreg.inc.sync.aligned.u32" | "nvvm.setmaxnreg.dec.sync.aligned.u32",
                &[count],
            ) => call.needs(number(count).is_multiple_of(8), "a multiple of 8 registers"),
            ("amdgcn.cs.chain", _) => self.chain(call),
            ("amdgcn.set.inactive.chain.arg", &[_, inactive]) => {
                call.needs(self.is_caller_among(CHAIN_FUNCTIONS), "to be in a chain function")?;
                let param = inactive.as_param().map(|param| self.body[param].attributes);
                call.needs(
                    param.is_some_and(|list| !self.attributes[list].has(Inreg))
                        && !self.is_in_register(call, 1),
                    "a parameter that is not `inreg` for the inactive lanes",
                )
            }
            (
                "amdgcn.mfma.scale.f32.16x16x128.f8f6f4" | "amdgcn.mfma.scale.f32.32x32x64.f8f6f4",
                &[left, right, _, left_format, right_format, ..],
            ) => {
                self.scaled_matrix(call, left, left_format, 1)?;
                self.scaled_matrix(call, right, right_format, 1)
            }
            (
                "amdgcn.wmma.f32.16x16x128.f8f6f4"
                | "amdgcn.wmma.scale.f32.16x16x128.f8f6f4"
                | "amdgcn.wmma.scale16.f32.16x16x128.f8f6f4",
                &[left_format, left, right_format, right, ..],
            ) => {
                self.scaled_matrix(call, left, left_format, 2)?;
                self.scaled_matrix(call, right, right_format, 2)
            }
            (name, &[_, _, size, ..])
                if name.starts_with("amdgcn.")
                    && ["load.lds", "load.to.lds", "load.async.lds", "load.async.to.lds"]
                        .iter()
                        .any(|end| name.ends_with(end))
                    && !name.contains("tensor") =>
            {
                call.needs(
                    matches!(number(size), 1 | 2 | 4 | 12 | 16)
                        || self.waives(Change::CheckedLdsSize),
                    "a size of 1, 2, 4, 12 or 16 bytes",
                )
            }
            _ => Ok(()),
        }
    }

    fn is_caller_among(&self, conventions: &[CallingConvention]) -> bool {
        let caller = self.module[self.function].function();
        caller.is_some_and(|caller| among(caller.convention, conventions).is_some())
    }

    /// Whether the call marks the argument `index` as `inreg`.
    fn is_in_register(&self, call: &IntrinsicCall, index: usize) -> bool {
        let list = self.module[call.site.call.argument_attributes].get(index);
        list.is_some_and(|&list| self.attributes[list].has(Inreg))
    }

    fn chain(&self, call: &IntrinsicCall) -> Check {
        call.needs(
            self.is_caller_among(CHAIN_FUNCTIONS) || self.is_caller_among(CHAIN_STARTS),
            "to be in a shader that can end in a chain",
        )?;
        call.needs(
            self.is_in_register(call, 2) && !self.is_in_register(call, 3),
            "`inreg` on its scalar arguments, and not on its vector arguments",
        )?;
        // The back end puts `llvm.amdgcn.unreachable` between the two.
        let mut rest = std::iter::successors(self.next_instruction(call.inst), |&it| {
            self.next_instruction(it)
        });
        let next = rest.find(|&it| !self.is_debug_call(self.body, it));
        let is_last = next.is_some_and(|next| {
            self.body[next].op == Op::Unreachable
                || self.intrinsic_of(next.into()) == Some("amdgcn.unreachable")
        });
        call.needs(is_last || self.waives(Change::FinalChainCall), "an `unreachable` after it")
    }

    /// A matrix of numbers of 8, 6 or 4 bits takes as many `i32`, times `scale`.
    fn scaled_matrix(
        &self,
        call: &IntrinsicCall,
        matrix: Value,
        format: Value,
        scale: u32,
    ) -> Check {
        let bits = match self.module.unsigned_value(format).unwrap_or(0) {
            0 | 1 => 8,
            2 | 3 => 6,
            4 => 4,
            _ => return Err(call.lacks("formats from 0 to 4")),
        };
        let shape = self.shape(self.type_of(matrix));
        let has_room = |length: &u32| {
            *length >= bits
                && shape == Shape { scalar: Scalar::Int(32), lanes: Some((length * scale, false)) }
        };
        let need = format!(
            "vectors of {}, {} or {} `i32` that have room for their formats",
            4 * scale,
            6 * scale,
            8 * scale
        );
        call.needs([4, 6, 8].iter().any(has_room), &need)
    }
}
