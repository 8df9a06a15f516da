module github.com/handplay/handplay

go 1.26.0

ignore ./web/client/node_modules

require (
	github.com/gorilla/websocket v1.5.3
	github.com/spf13/cobra v1.10.2
	gocv.io/x/gocv v0.43.0
	golang.org/x/image v0.49.0
	golang.org/x/sys v0.51.0
	golang.org/x/text v0.45.0
	pgregory.net/rapid v1.3.0
)

require (
	github.com/inconshreveable/mousetrap v1.1.0 // indirect
	github.com/spf13/pflag v1.0.9 // indirect
)
