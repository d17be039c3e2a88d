// Compare times the facet command beside its baselines and prints the table of docs/performance.md.
// Its argument is a directory that holds the programs facet, yardstick and sketch.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/facet3d/facet/bench/scene"
)

// The machine may be busy, so the two sides take turns, and each keeps its best median.
const (
	rounds = 5
	frames = "-frames=48"
)

type timings struct {
	Frame  float64 `json:"frame_ms"`
	Record float64 `json:"record_ms"`
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: compare DIRECTORY")
	}
	fmt.Println("| Scene | CPU frame | llvmpipe | Ratio | Kage recording | Sketch | Ratio | Kage frame | Sketch | Ratio |")
	fmt.Println("| --- | --- | --- | --- | --- | --- | --- | --- | --- | --- |")
	for _, name := range []string{"cubes", "knot", "level", "forest"} {
		if err := compare(os.Args[1], name); err != nil {
			log.Fatalf("%s: %v", name, err)
		}
	}
}

func compare(dir, name string) error {
	s := scene.New(name, 1)
	file := filepath.Join(dir, name+".glb")
	if err := os.WriteFile(file, s.GLB(), 0o666); err != nil {
		return err
	}
	facet := func(backend string) []string {
		size := fmt.Sprintf("-size=%dx%d", s.Width, s.Height)
		return []string{"facet", "bench", "-backend", backend, size, "-animation=turn", "-background=none", "-json", frames, file}
	}
	best, err := alternate(dir, facet("cpu"), []string{"yardstick", "bench", frames, name}, facet("kage"), []string{"sketch", frames, name})
	if err != nil {
		return err
	}
	cells := func(ours, theirs float64) string {
		return fmt.Sprintf("%.2f | %.2f | %.1f×", ours, theirs, theirs/ours)
	}
	fmt.Printf("| %s | %s | %s | %s |\n", name,
		cells(best[0].Frame, best[1].Frame), cells(best[2].Record, best[3].Record), cells(best[2].Frame, best[3].Frame))
	return nil
}

// alternate runs the commands in turn, and returns the best timings of each.
func alternate(dir string, commands ...[]string) ([]timings, error) {
	best := make([]timings, len(commands))
	for i := range best {
		best[i] = timings{math.Inf(1), math.Inf(1)}
	}
	for turn := range rounds * len(commands) {
		i := turn % len(commands)
		command := exec.Command(filepath.Join(dir, commands[i][0]), commands[i][1:]...)
		command.Stderr = os.Stderr
		output, err := command.Output()
		var t timings
		if err == nil {
			err = json.Unmarshal(output, &t)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", commands[i][0], err)
		}
		best[i] = timings{min(best[i].Frame, t.Frame), min(best[i].Record, t.Record)}
	}
	return best, nil
}
