# shellcheck shell=bash
make_networks() { mkdir -p "${networks:?}"; }
