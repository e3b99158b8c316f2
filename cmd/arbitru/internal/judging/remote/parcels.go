package remote

import (
	"slices"
	"sync"
)

// keptParcels is more problems than a contest has. One that was dropped is fetched again.
const keptParcels = 16

// parcels holds the packed problems that a worker fetched last.
type parcels struct {
	mu   sync.Mutex
	kept []parcel
}

type parcel struct {
	digest string
	packed []byte
}

func (p *parcels) find(digest string) []byte {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, kept := range p.kept {
		if kept.digest == digest {
			return kept.packed
		}
	}
	return nil
}

func (p *parcels) add(digest string, packed []byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.kept = slices.DeleteFunc(p.kept, func(kept parcel) bool { return kept.digest == digest })
	p.kept = slices.Delete(append(p.kept, parcel{digest, packed}), 0, max(0, len(p.kept)+1-keptParcels))
}
