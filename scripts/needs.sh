# shellcheck shell=bash
# Sourced by the other scripts, to get what they need.

project=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

require_rust() {
    local needed found
    needed=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$project/Cargo.toml")
    if ! found=$(cargo --version 2>/dev/null | cut -d ' ' -f 2) || [[ -z $found ]]; then
        echo "Rust $needed or later is needed, and there is no working cargo on PATH." >&2
        echo "Install it from https://rustup.rs, open a new terminal, and run this again." >&2
        exit 1
    elif ! printf '%s\n' "$needed" "$found" | sort -V -C; then
        echo "Rust $needed or later is needed, and this is $found." >&2
        echo "Run 'rustup update', or install it from https://rustup.rs, and run this again." >&2
        exit 1
    fi
}

# Installs what the game needs and the Debian packages given. PROGRAM=PACKAGE is met by any PROGRAM on PATH.
install_missing() {
    local wanted=(cc=build-essential) missing=() as_root=(env DEBIAN_FRONTEND=noninteractive) need
    if [[ $(uname) == Linux ]]; then
        wanted+=(mesa-vulkan-drivers libvulkan1 libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2 libx11-xcb1)
        wanted+=(tzdata ca-certificates)
    fi
    for need in "${wanted[@]}" "$@"; do
        if [[ $need == *=* ]]; then
            command -v "${need%=*}" >/dev/null || missing+=("${need#*=}")
        elif [[ $(dpkg -s "$need" 2>/dev/null) != *' ok installed'* ]]; then
            missing+=("$need")
        fi
    done
    ((${#missing[@]} > 0)) || return 0

    if ! command -v apt-get >/dev/null; then
        echo "If something fails, install this system's packages for what Debian calls: ${missing[*]}" >&2
        return
    elif ((EUID != 0)); then
        as_root=(sudo "${as_root[@]}")
    fi
    echo "Installing what is missing, with apt-get as root: ${missing[*]}" >&2
    # One unreachable source of packages fails the update, though the others may have all that is needed.
    "${as_root[@]}" apt-get update -qq >&2 || true
    if ! "${as_root[@]}" apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null; then
        echo "That failed. Have an administrator run: apt-get install ${missing[*]}" >&2
        exit 1
    fi
}
