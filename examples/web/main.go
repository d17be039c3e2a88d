// Command web builds a game as WebAssembly, and serves it to this machine alone:
//
//	go run ./examples/web ./examples/woodcutter
//
// The folder that it fills is a whole site, which any web server can take.
package main

import (
	_ "embed"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

//go:embed index.html
var page []byte

func main() {
	log.SetFlags(0)
	port := flag.Int("port", 8080, "the `port` to listen on; 0 takes any free one")
	site := flag.String("o", "build/web", "the `folder` to write the site to")
	flag.Usage = func() {
		log.Print("Usage: web [flags] PACKAGE\nBuilds a game as WebAssembly, and serves it on 127.0.0.1.")
		flag.PrintDefaults()
	}
	flag.Parse()
	if flag.NArg() != 1 {
		flag.Usage()
		os.Exit(2)
	}
	listener, err := listen(*port)
	if err != nil {
		log.Fatal(err)
	}
	if err := build(*site, flag.Arg(0), "build"); err != nil {
		log.Fatal(err)
	}
	log.Printf("Open http://%s in a browser. Ctrl+C stops the server.", listener.Addr())
	log.Fatal(serve(listener, *site))
}

// build writes a page, Go's loader and the game into the folder site. verb tells go how to compile it.
func build(site, game string, verb ...string) error {
	compile := exec.Command("go", slices.Concat(verb, []string{"-trimpath", "-o", filepath.Join(site, "game.wasm"), game})...)
	compile.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if output, err := compile.CombinedOutput(); err != nil {
		return fmt.Errorf("building %s: %w\n%s", game, err, output)
	}
	// The loader must come from the release of Go that compiled the game.
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return fmt.Errorf("go env GOROOT: %w", err)
	}
	loader, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(site, "wasm_exec.js"), loader, 0o644); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(site, "index.html"), page, 0o644)
}

// listen opens a port that no other machine can reach.
func listen(port int) (net.Listener, error) {
	return net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
}

// serve hands out the site until the listener is closed.
func serve(listener net.Listener, site string) error {
	files := http.FileServer(http.Dir(site))
	return http.Serve(listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-cache") // Or a reload may show the build before.
		files.ServeHTTP(w, r)
	}))
}
