fn main() {
    // The built-in scenes are embedded by a macro, which Cargo cannot see through.
    println!("cargo::rerun-if-changed=scenes");
}
