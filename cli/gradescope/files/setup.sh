#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image. Drop the languages that your class does not use, but keep python3.
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive
apt-get update
apt-get install -y --no-install-recommends ca-certificates curl python3 gcc g++ default-jdk-headless golang-go rustc ruby perl php-cli
apt-get install -y --no-install-recommends python2 || echo "This image has no Python 2."

# Ubuntu's own Node is too old for the grader.
if ! node -e 'process.getBuiltinModule("fs")' 2>/dev/null; then
  version=v20.20.2
  archive=node-$version-linux-$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/').tar.gz
  cd "$(mktemp -d)"
  curl --fail --silent --show-error --remote-name-all "https://nodejs.org/dist/$version/"{"$archive",SHASUMS256.txt}
  sha256sum --check --ignore-missing SHASUMS256.txt
  mkdir -p /opt/slide2048-node
  tar --extract --file "$archive" --directory /opt/slide2048-node --strip-components 1 --no-same-owner
fi
