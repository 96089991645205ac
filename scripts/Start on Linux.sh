#!/bin/sh
# Double-click this file to run Kings Corner. If that has only opened it for you to read, close it,
# right-click it, and choose "Run as a Program". You may first have to allow that, in Properties.
cd "$(dirname "$0")" || exit

# Some file managers give a script no window, and then nobody could see the site or stop it.
if [ ! -t 1 ] && [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ]; then
    for terminal in xdg-terminal-exec "x-terminal-emulator -e" "ptyxis --" "gnome-terminal --" \
        "kgx --" "konsole -e" "xfce4-terminal -x" "mate-terminal -x" "xterm -e"; do
        if command -v "${terminal% *}" >/dev/null; then
            # shellcheck disable=SC2086 # It is a program and its option.
            exec $terminal sh "$PWD/start-in-window" "$@"
        fi
    done
fi
exec sh start-in-window "$@"
