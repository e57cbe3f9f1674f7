# shellcheck shell=bash
# Downloads from Debian's archive without root. Each index has a private apt state; the system's is never written.

debian_keyring=/usr/share/keyrings/debian-archive-keyring.gpg

# private_apt INDEX ARGUMENT...: apt-get on a machine with that one source and no packages installed.
private_apt() {
  local state=$build_root/apt/$1
  shift
  apt-get -c "$source_root/scripts/lib/apt.conf" -o Dir::Etc::SourceList="$state/sources.list" \
    -o Dir::State="$state" -o Dir::State::Lists="$state/lists" -o Dir::State::status="$state/status" \
    -o Dir::Cache="$state" -o Dir::Cache::Archives="$state/archives" "$@"
}

# The addresses in this machine's apt sources that may be Debian's archive.
debian_addresses() {
  local address suite
  # shellcheck disable=SC2016  # apt expands these
  apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE)' 'Component: main' |
    while read -r address suite; do
      case $suite in bookworm | trixie | stable | oldstable | oldoldstable) echo "$address" ;; esac
    done | uniq
}

# debian_index INDEX deb|deb-src SUITE: fetches a package index from the first address that Debian has signed.
debian_index() {
  local state=$build_root/apt/$1 address
  have apt-get && [[ -r $debian_keyring ]] || return 1
  mkdir -p -- "$state/lists/partial" "$state/archives/partial"
  touch -- "$state/status"
  while read -r address; do
    echo "$2 [signed-by=$debian_keyring] $address $3 main" >"$state/sources.list"
    quietly private_apt "$1" update --error-on=any </dev/null && return
  done < <(debian_addresses)
  return 1
}

# cannot_download WHAT REMEDY
cannot_download() {
  die "could not download $1. That takes a Debian 12 whose apt sources name Debian's archive, and a network." \
    "Run this again to retry, or $2."
}

# debian_unpack SUITE FOLDER [--with-dependencies] PACKAGE...: unpacks binary packages into the folder.
debian_unpack() {
  local suite=$1 folder=$2 archives=$build_root/apt/$1/archives file
  shift 2
  debian_index "$suite" deb "$suite" || return 1
  rm -f -- "$archives"/*.deb
  if [[ $1 == --with-dependencies ]]; then
    private_apt "$suite" install --download-only --no-install-recommends --yes "${@:2}" >&2 || return 1
  else
    (cd -- "$archives" && private_apt "$suite" download "$@" >&2) || return 1
  fi
  for file in "$archives"/*.deb; do
    dpkg-deb --extract "$file" "$folder" || die "could not unpack $file into $folder."
    rm -- "$file"
  done
}
