//! NVIDIA's libNVVM and `ptxas` as judges. They need no GPU, and come from NVIDIA's packages on PyPI.

use std::path::PathBuf;

use super::llvm::{cache, find_or_install};
use super::{Outcome, Scratch};

/// A release of CUDA.
#[derive(Clone, Copy, Debug)]
pub enum Cuda {
    /// 12.9, whose compiler for the architectures before `compute_100` is based on LLVM 7.
    Twelve,
    /// 13, which reads only bitcode for the later ones, and compiles them with a recent LLVM.
    Thirteen,
}

impl Cuda {
    /// The folder that its package is installed in.
    pub fn folder(self) -> PathBuf {
        let package = match self {
            Self::Twelve => "nvidia-cuda-nvcc-cu12==12.9.86",
            Self::Thirteen => "nvidia-nvvm==13.5.79",
        };
        let folder = cache().join(package.replace("==", "-"));
        let installer = || {
            // The folder gets its name only when it is complete.
            let folder = folder.display();
            let pip = "python3 -m pip install --quiet --no-deps --upgrade";
            format!("{pip} --target '{folder}.new' {package} && mv '{folder}.new' '{folder}'")
        };
        find_or_install(package, || folder.exists().then(|| folder.clone()), installer)
    }

    /// Verifies and compiles the file `module` with libdevice. The output is the PTX.
    pub fn compile(self, scratch: &Scratch, module: &str, options: &str) -> Outcome {
        let (script, folder) = (super::repository("tests/support/libnvvm.py"), self.folder());
        scratch.run(&format!("'{}' '{}' {options} < {module}", script.display(), folder.display()))
    }
}

/// Fails the test unless `ptxas` assembles `ptx` for the processor `sm_{architecture}`.
#[track_caller]
pub fn assert_assembles(ptx: &str, architecture: &str) {
    let scratch = Scratch::default();
    scratch.write("in.ptx", ptx);
    let ptxas = Cuda::Twelve.folder().join("nvidia/cuda_nvcc/bin/ptxas");
    let outcome = scratch.run(&format!("'{}' -c -arch=sm_{architecture} in.ptx", ptxas.display()));
    assert_eq!(outcome.status, 0, "{}\n{ptx}", outcome.stderr);
}
