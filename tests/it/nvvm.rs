//! What `retarget --to nvvm` writes, judged by NVIDIA's compiler and by running it beside the original.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use rayon::prelude::*;
use regex::Regex;

use crate::support::markdown::code_blocks;
use crate::support::nvvm::{Cuda, assert_assembles};
use crate::support::{Scratch, files_under, llvm, repository};

/// A file may name `; OPTIONS:` and an `; ARCHITECTURE:` for libNVVM, and what CUDA 12.9 must write
/// with `; PTX:` and must not with `; NO PTX:`.
#[test]
fn libnvvm_compiles_each_file_that_is_not_refused() {
    let mut files = files_under("tests/files/nvvm", "ll");
    files.retain(|path| !path.file_name().unwrap().to_str().unwrap().starts_with("refused-"));
    assert!(!files.is_empty());
    files.par_iter().for_each(|path| check_file(path));
}

fn check_file(path: &Path) {
    let text = fs::read_to_string(path).unwrap();
    let lines = |prefix| Vec::from_iter(text.lines().filter_map(|it| it.strip_prefix(prefix)));
    let architecture = lines("; ARCHITECTURE: ").pop().unwrap_or("80");
    let ptx = compile(&text, architecture, &lines("; OPTIONS: ").join(" "));
    let ptx = Regex::new(r"[ \t]+").unwrap().replace_all(&ptx, " ");
    for wanted in lines("; PTX: ") {
        assert!(ptx.contains(wanted), "{} gives no `{wanted}`:\n{ptx}", path.display());
    }
    for unwanted in lines("; NO PTX: ") {
        assert!(!ptx.contains(unwanted), "{} gives `{unwanted}`:\n{ptx}", path.display());
    }
}

/// Has both releases of libNVVM compile the retargeted module, and returns the older one's PTX.
fn compile(module: &str, architecture: &str, options: &str) -> String {
    let scratch = Scratch::with_input(module);
    let outcome =
        scratch.run("for out in out.ll out.bc; do llwright retarget --to nvvm in.ll -o $out; done");
    assert_eq!(outcome.status, 0, "{}", outcome.stderr);
    let older = format!("-arch=compute_{architecture} {options}");
    let newer = format!("-arch=compute_100 {options}");
    let runs = [(Cuda::Thirteen, "out.bc", &newer), (Cuda::Twelve, "out.ll", &older)];
    let [_, ptx] = runs.map(|(cuda, file, options)| {
        let outcome = cuda.compile(&scratch, file, options);
        assert_eq!(outcome.status, 0, "{cuda:?}: {}\n{}", outcome.stderr, scratch.read("out.ll"));
        // A call of an intrinsic that libNVVM does not know is compiled as that of any function.
        assert!(!outcome.stdout.contains(".extern .func"), "{cuda:?}: {}", outcome.stdout);
        outcome.stdout
    });
    assert_assembles(&ptx, architecture);
    ptx
}

#[test]
fn the_manual_leads_from_cuda_to_ptx() {
    let page = fs::read_to_string(repository("docs/nvvm.md")).unwrap();
    let scratch = Scratch::default();
    let mut script = String::new();
    for (language, block) in code_blocks(&page) {
        match language.split_once(" title=") {
            Some((_, title)) => scratch.write(title.trim_matches('"'), block),
            None if language == "sh" => script += block,
            None => {}
        }
    }
    llvm::tool(22, "clang");
    let folder = Cuda::Twelve.folder().join("nvidia/cuda_nvcc");
    let outcome = scratch.run(&format!("CUDA_HOME='{}'\n{script}", folder.display()));
    assert_eq!(outcome.status, 0, "{}", outcome.stderr);
    let ptx = scratch.read("norm.ptx");
    assert!(ptx.contains(".entry norm(") && ptx.contains(".add.f32"), "{ptx}");
    assert_assembles(&ptx, "80");
}

/// A function for each case, from three operands in memory to a result in memory, and a `main` that
/// prints that memory for every pair of inputs.
#[derive(Default)]
struct Program {
    functions: String,
    calls: String,
    count: usize,
}

impl Program {
    /// `code` makes an `%r` of the type `result` from `%a` and `%b`, which are loaded from `%p`.
    /// `T` stands for `ty`. The inputs are given by their bits.
    fn add(&mut self, ty: &str, result: &str, code: &str, inputs: &[String]) {
        let name = format!("@case{}", self.count);
        self.count += 1;
        let function = format!(
            "define void {name}(ptr %p, ptr %q, ptr %out) {{
               %a = load T, ptr %p
               %b = load T, ptr %q
               {code}
               store {result} %r, ptr %out
               ret void
             }}\n"
        );
        self.functions += &function.replace('T', ty);
        let table = format!("{name}_inputs");
        let list =
            inputs.iter().map(|input| format!("i256 {input}")).collect::<Vec<_>>().join(", ");
        let count = inputs.len();
        writeln!(self.functions, "{table} = constant [{count} x i256] [{list}]").unwrap();
        writeln!(self.calls, "call void @each_pair(ptr {name}, ptr {table}, i32 {count})").unwrap();
    }

    /// The lowered program must be one that libNVVM compiles, and must print what the original does.
    fn check(self, helpers: &str) {
        let cases = format!("{}{helpers}", self.functions);
        compile(&cases, "80", "");
        let original =
            format!("{cases}{DRIVER}define i32 @main() {{\n{}ret i32 0\n}}\n", self.calls);
        let lowered = Scratch::with_input(&original).run("llwright retarget --to nvvm in.ll");
        let [expected, found] = [original, on_this_machine(&lowered.success())]
            .map(|it| llvm::run(22, "lli", &[], it).success());
        let [expected, found] = [&expected, &found].map(|output| Vec::from_iter(output.lines()));
        assert_eq!((expected.len(), found.len()), (self.count, self.count));
        for (case, (expected, found)) in expected.iter().zip(found).enumerate() {
            assert_eq!(*expected, found, "@case{case} of:\n{cases}");
        }
    }
}

/// Prints one line for a case, with two letters for each byte of each result.
const DRIVER: &str = "
declare i32 @putchar(i32)

define void @each_pair(ptr %case, ptr %inputs, i32 %count) {
entry:
  %first = alloca i256
  %out = alloca i256
  %pairs = mul i32 %count, %count
  br label %pair
pair:
  %n = phi i32 [ 0, %entry ], [ %next, %shown ]
  %i = udiv i32 %n, %count
  %j = urem i32 %n, %count
  %p = getelementptr i256, ptr %inputs, i32 %i
  %q = getelementptr i256, ptr %inputs, i32 %j
  %a = load i256, ptr %p
  store i256 %a, ptr %first
  store i256 0, ptr %out
  call void %case(ptr %first, ptr %q, ptr %out)
  %result = load i256, ptr %out
  br label %digit
digit:
  %shift = phi i256 [ 0, %pair ], [ %further, %digit ]
  %rest = lshr i256 %result, %shift
  %low = trunc i256 %rest to i32
  %nibble = and i32 %low, 15
  %letter = add i32 %nibble, 97
  call i32 @putchar(i32 %letter)
  %further = add i256 %shift, 4
  %is_whole = icmp eq i256 %further, 256
  br i1 %is_whole, label %shown, label %digit
shown:
  %next = add i32 %n, 1
  %is_last = icmp eq i32 %next, %pairs
  br i1 %is_last, label %done, label %pair
done:
  call i32 @putchar(i32 10)
  ret void
}
";

/// Puts the C library in the place of libdevice and of NVVM's intrinsics for rounding.
fn on_this_machine(module: &str) -> String {
    let renamings = [
        (r"(?m)^target .*", ""),
        (r"@llvm\.nvvm\.round\.", "@llvm.nvvm.rint."),
        (r"@llvm\.nvvm\.(\w+)\.f\(", "@${1}f("),
        (r"@llvm\.nvvm\.(\w+)\.d\(", "@$1("),
        (r"@__nv_", "@"),
    ];
    renamings.into_iter().fold(module.to_owned(), |text, (pattern, replacement)| {
        Regex::new(pattern).unwrap().replace_all(&text, replacement).into_owned()
    })
}

/// The ends of the range of an integer of `width` bits, and some patterns between them.
fn integers(width: u32) -> Vec<String> {
    let top = num_bigint::BigInt::from(1) << (width - 1);
    let middle = num_bigint::BigInt::from(0x0123_4567_89AB_CDEF_u64) << (width / 3);
    let numbers = [0.into(), 1.into(), 3.into(), (-1).into(), &top - 1, &top >> 1, middle, top];
    numbers.iter().map(ToString::to_string).collect()
}

#[test]
fn integers_of_every_width_keep_their_results() {
    let mut program = Program::default();
    for (ty, width) in
        [("i8", 8), ("i48", 48), ("i80", 80), ("i128", 128), ("i256", 256), ("<2 x i48>", 96)]
    {
        let inputs = &integers(width);
        program.add(ty, "T", "%r = call T @llvm.ctpop(T %a)", inputs);
        program.add(ty, "T", "%r = call T @llvm.ctlz(T %a, i1 false)", inputs);
        program.add(ty, "T", "%r = call T @llvm.cttz(T %a, i1 false)", inputs);
        // NVVM could not divide a varying amount by this width.
        let amount = if width == 80 { "93" } else { "%b" };
        program.add(ty, "T", &format!("%r = call T @llvm.fshl(T %a, T %b, T {amount})"), inputs);
        if width > 8 {
            program.add(ty, "T", "%r = call T @llvm.bswap(T %a)", inputs);
        }
        let flag = if ty.starts_with('<') { "<2 x i1>" } else { "i1" };
        for stem in ["sadd", "uadd", "ssub", "usub", "smul", "umul"] {
            let code = format!(
                "%pair = call {{ T, {flag} }} @llvm.{stem}.with.overflow(T %a, T %b)
                 %value = extractvalue {{ T, {flag} }} %pair, 0
                 %overflows = extractvalue {{ T, {flag} }} %pair, 1
                 %r = select {flag} %overflows, T %b, T %value"
            );
            program.add(ty, "T", &code, inputs);
        }
    }
    program.check("");
}

#[test]
fn floats_keep_their_results_for_nan_zeros_and_infinities() {
    const NUMBERS: [f64; 12] = [
        0.0,
        -0.0,
        0.5,
        -0.5,
        1.5,
        -2.5,
        0.499_999_97,
        1e30,
        1e-42,
        f64::INFINITY,
        f64::NEG_INFINITY,
        f64::NAN,
    ];
    let doubles = NUMBERS.map(|number| number.to_bits().to_string());
    let floats = NUMBERS.map(|number| (number as f32).to_bits().to_string());
    let halves = [0, 0x8000, 1, 0x3800, 0xB800, 0x3E00, 0xC100, 0x7BFF, 0x7C00, 0xFC00, 0x7E00]
        .map(|it| it.to_string());
    let mut program = Program::default();
    for (ty, inputs) in
        [("half", &halves[..]), ("float", &floats), ("double", &doubles), ("<2 x float>", &doubles)]
    {
        for stem in [
            "fabs",
            "ceil",
            "floor",
            "trunc",
            "rint",
            "roundeven",
            "nearbyint",
            "round",
            "sin",
            "tanh",
        ] {
            program.add(ty, "T", &format!("%r = call T @llvm.{stem}(T %a)"), inputs);
        }
        for stem in ["copysign", "pow", "atan2"] {
            program.add(ty, "T", &format!("%r = call T @llvm.{stem}(T %a, T %b)"), inputs);
        }
        program.add(ty, "T", "%r = frem T %a, %b", inputs);
        program.add(ty, "T", "%r = fdiv T %a, %b", inputs);
    }
    program.check("");
}

#[test]
fn each_function_that_is_left_to_libdevice_is_in_it() {
    let unary = "acos asin atan cos cosh exp exp10 exp2 log log10 log2 round sin sinh tan tanh";
    let mut program = Program::default();
    for ty in ["float", "double"] {
        for stem in unary.split(' ') {
            program.add(ty, "T", &format!("%r = call T @llvm.{stem}(T %a)"), &[]);
        }
        program.add(ty, "T", "%n = fptosi T %b to i32\n%r = call T @llvm.powi(T %a, i32 %n)", &[]);
    }
    compile(&program.functions, "80", "");
}

#[test]
fn a_narrow_atomic_operation_changes_only_its_own_bytes() {
    let mut program = Program::default();
    for (ty, offset) in [("i8", 0), ("i8", 3), ("i16", 2), ("i32", 4)] {
        let mut add = |code: &str| {
            let code = format!(
                "%place = getelementptr i8, ptr %p, i32 {offset}
                 {code}
                 %memory = load i64, ptr %p
                 %old.wide = zext T %old to i64
                 %half = insertvalue [2 x i64] zeroinitializer, i64 %memory, 0
                 %r = insertvalue [2 x i64] %half, i64 %old.wide, 1"
            );
            program.add(ty, "[2 x i64]", &code, &integers(64));
        };
        for operation in ["xchg", "sub", "nand", "max", "umin"] {
            add(&format!(
                r#"%old = atomicrmw {operation} ptr %place, T %b syncscope("device") monotonic"#
            ));
        }
        add(r#"%pair = cmpxchg ptr %place, T %b, T 77 syncscope("device") monotonic monotonic
               %seen = extractvalue { T, i1 } %pair, 0
               %succeeded = extractvalue { T, i1 } %pair, 1
               %old = select i1 %succeeded, T 55, T %seen"#);
    }
    program.check("");
}

#[test]
fn arguments_of_odd_widths_and_variadic_ones_arrive() {
    let mut program = Program::default();
    let mut helpers = String::new();
    for width in [4, 24, 96, 200] {
        let ty = format!("i{width}");
        helpers +=
            &"define signext T @halve_T(T signext %x) noinline {\n%y = ashr T %x, 1\nret T %y\n}\n"
                .replace('T', &ty);
        let code = "%y = call signext T @halve_T(T signext %a)\n%r = sext T %y to i256";
        program.add(&ty, "i256", code, &integers(width));
    }
    helpers += "define i64 @combine(i32 %count, ...) noinline {
          %list = alloca [4 x ptr]
          call void @llvm.va_start(ptr %list)
          %first = va_arg ptr %list, i32
          %second = va_arg ptr %list, i64
          call void @llvm.va_end(ptr %list)
          %wide = zext i32 %first to i64
          %result = sub i64 %second, %wide
          ret i64 %result
        }\n";
    let code = "%low = trunc T %a to i32\n%r = call T (i32, ...) @combine(i32 2, i32 %low, T %b)";
    program.add("i64", "T", code, &integers(64));
    program.check(&helpers);
}
