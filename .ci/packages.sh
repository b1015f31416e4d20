# What CI needs beyond the packages that ./bootstrap installs, which is left to do its own part.

packages=(
    # Other compilers, and the linters.
    clang libclang-rt-dev musl-tools clang-format clang-tidy shellcheck mandoc
    # Another processor.
    gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
    # The benchmarks.
    g++ libbox2d-dev libchipmunk-dev
    # Shells for the completions; terminals, and descriptions of more.
    zsh fish tmux screen mosh kitty xterm xvfb xdotool xkb-data libgl1-mesa-dri libgl1 ncurses-term
    imagemagick
    # SSH and sound: the clients, and the libraries of the two servers below.
    openssh-client libnss-wrapper libwrap0
    pulseaudio-utils libasound2-plugins libltdl7 liborc-0.4-0 libsoxr0 libspeexdsp1 libtdb1
    alsa-utils sox libsox-fmt-pulse ffmpeg mpv
    git procps
)

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

install_packages() {
    as_root apt-get -qq update
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get -qq install --no-install-recommends --no-remove "${packages[@]}"
}

# Installed, one would start a service and the other could displace a desktop's sound system.
unpack_servers() {
    local servers=$work/servers package modules library
    rm -rf "$servers"
    mkdir -p "$servers/bin"
    cd "$servers"
    apt-get -qq download openssh-server pulseaudio
    for package in ./*.deb; do
        dpkg -x "$package" .
    done
    ln -s ../usr/sbin/sshd bin/sshd

    modules=$(dirname "$(find "$servers/usr" -name module-null-sink.so)")
    library=$(dirname "$(find "$servers/usr" -name 'libpulsecore-*.so')")
    printf '#!/usr/bin/env bash\nLD_LIBRARY_PATH=%q exec %q --dl-search-path=%q "$@"\n' \
        "$library:$modules" "$servers/usr/bin/pulseaudio" "$modules" >bin/pulseaudio
    chmod +x bin/pulseaudio
    bin/pulseaudio --version
}
