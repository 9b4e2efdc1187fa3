package arena

import "os"

// ReadSetFile is ReadSet for a path.
func ReadSetFile(path string) (Set, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return ReadSet(f)
}
