#!/bin/sh
# Double-click this file to run Kings Corner.
exec sh "$(dirname "$0")/start-in-window" "$@"
