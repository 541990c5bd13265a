fn main() {
    // The built-in scenes, the languages and a site's scripts are embedded by a macro, which Cargo cannot see through.
    println!("cargo::rerun-if-changed=scenes");
    println!("cargo::rerun-if-changed=assets/languages");
    println!("cargo::rerun-if-changed=assets/site");
}
