// Command server runs the forest. Build it with -tags headless, and it needs no display and no cgo.
package main

import (
	"context"
	"flag"
	"log"
	"net"

	"github.com/facet3d/facet/examples/harvestnet"
)

func main() {
	address := flag.String("listen", harvestnet.DefaultAddress, "the `address` to listen on")
	seed := flag.Uint64("seed", 1, "the forest's seed")
	flag.Parse()
	listener, err := net.Listen("tcp", *address)
	if err != nil {
		log.Fatal(err)
	}
	log.Printf("listening on ws://%s", listener.Addr())
	log.Fatal(harvestnet.Serve(context.Background(), listener, harvestnet.NewForest(*seed)))
}
