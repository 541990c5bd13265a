fn main() {
    // The built-in scenes and languages are embedded by a macro, which Cargo cannot see through.
    println!("cargo::rerun-if-changed=scenes");
    println!("cargo::rerun-if-changed=assets/languages");
}
