# shellcheck shell=bash
# What the ready machine and the checks under QEMU share: which Debian they are made of, and where it comes from.

# shellcheck disable=SC2034 # the scripts that read this file use it
suite=trixie

# mirror_of LABEL gives the mirror from which this computer's apt takes the archive of that label.
mirror_of() {
	# shellcheck disable=SC2016 # apt expands it
	apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' "Label: $1" | sed -n 1p
}

mirror=${MIRROR:-$(mirror_of Debian)}
security_mirror=${SECURITY_MIRROR:-$(mirror_of Debian-Security)}
: "${mirror:?apt knows no Debian mirror; name one in MIRROR}"
: "${security_mirror:?apt knows no mirror of the security updates of Debian; name one in SECURITY_MIRROR}"

# debian TARGET SUITE OPTION... makes a system with its security updates, unless TARGET is there already.
# TARGET is a folder, or a file whose ending mmdebstrap knows.
debian() {
	local target=$1 release=$2 part
	[[ -e $target ]] && return
	part=$(dirname "$target")/part-$(basename "$target")
	rm -rf "$part"
	mmdebstrap --quiet "${@:3}" "$release" "$part" \
		"deb $mirror $release main" "deb $security_mirror $release-security main"
	mv "$part" "$target"
}
