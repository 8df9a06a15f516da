package main

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/skip2/go-qrcode"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/handplay/handplay/internal/cli/listen"
	"github.com/handplay/handplay/internal/modelstore"
	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/web"
)

type serveFlags struct {
	address listen.Address
	options web.Options

	lan                 bool
	publicURL           string
	proxies, iceServers []string
	logFormat, logLevel string
}

func newServe() *cobra.Command {
	var f serveFlags
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the arcade and the recognition API",
		Long: "Serve the arcade and the recognition API.\n\n" +
			"Each flag can also be set in the environment: --public-url as HANDPLAY_PUBLIC_URL, and so on.",
		Example: "  handplay serve\n  handplay serve --lan\n" +
			"  handplay serve --public-url https://play.example.org --trusted-proxy 127.0.0.1",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := f.resolve(cmd); err != nil {
				return err
			}
			return f.serve(cmd)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.address.Addr, "addr", "127.0.0.1:8080", "`host:port` to listen on; by default the port is $PORT, if that is set")
	flags.BoolVar(&f.lan, "lan", false, "serve HTTPS to the local network, with a certificate of its own")
	flags.StringVar(&f.publicURL, "public-url", "", "the `URL` at which players reach the server, such as a proxy's")
	flags.StringVar(&f.address.CertFile, "tls-cert", "", "serve HTTPS with this certificate `file`")
	flags.StringVar(&f.address.KeyFile, "tls-key", "", "the certificate's key `file`")
	flags.StringSliceVar(&f.proxies, "trusted-proxy", nil, "believe X-Forwarded headers from this `CIDR` (repeatable)")
	flags.StringSliceVar(&f.iceServers, "ice-server", nil, "a STUN or TURN `URL` for players' video (repeatable)")
	flags.StringVar(&f.options.TURNSecret, "turn-secret", "", "the TURN servers' shared `secret`, from which players get short-lived credentials")
	flags.StringVar(&f.options.MetricsToken, "metrics-token", "", "a `secret` that lets another machine read /metrics, and nothing else")
	flags.StringSliceVar(&f.options.AllowedOrigins, "allow-origin", nil, "let the pages of this `ORIGIN` use recognition and the SDK (repeatable)")
	flags.StringVar(&f.options.Recognize, "recognize", "auto", "`where` the arcade's frames are perceived: auto, browser or server")
	flags.BoolVar(&f.options.Strangers, "strangers", false, `offer "Play a stranger"`)
	flags.StringVar(&f.options.NATS.URL, "nats", "", "join a cluster through the NATS server at this `URL`")
	flags.StringVar(&f.options.NATS.CredentialsFile, "nats-creds", "", "a NATS credentials `file`")
	flags.StringVar(&f.options.NATS.CAFile, "nats-ca", "", "trust the authority in this `file` for NATS's certificate")
	flags.StringVar(&f.options.NATS.CertFile, "nats-cert", "", "a client certificate `file` for NATS")
	flags.StringVar(&f.options.NATS.KeyFile, "nats-key", "", "that certificate's key `file`")
	flags.IntVar(&f.options.NATS.Replicas, "nats-replicas", 1, "how many NATS servers keep each stream that this node makes")
	flags.StringVar(&f.options.Token, "token", "", "the `secret` for changing models over HTTP (default: a new one, printed)")
	flags.IntVar(&f.options.MaxConnections, "max-connections", web.DefaultMaxConnections, "most websockets at once")
	flags.IntVar(&f.options.MaxRooms, "max-rooms", web.DefaultMaxRooms, "most rooms at once")
	flags.IntVar(&f.options.MaxCameras, "max-cameras", 0, "most camera players at once (default: what the machine keeps up with)")
	flags.StringVar(&f.logFormat, "log-format", "text", "text or json")
	flags.StringVar(&f.logLevel, "log-level", "info", "debug, info, warn or error")
	return cmd
}

// resolve completes f from the environment, and checks it.
func (f *serveFlags) resolve(cmd *cobra.Command) (err error) {
	if err := fromEnvironment(cmd.Flags()); err != nil {
		return err
	}
	if !cmd.Flags().Changed("addr") {
		if f.address.Addr, err = defaultAddr(f.lan); err != nil {
			return err
		}
	}
	if _, _, err := net.SplitHostPort(f.address.Addr); err != nil {
		return usagef("--addr %q: expected HOST:PORT, such as 127.0.0.1:8080", f.address.Addr)
	}
	if (f.address.CertFile == "") != (f.address.KeyFile == "") {
		return usagef("--tls-cert and --tls-key go together")
	}
	if (f.options.NATS.CertFile == "") != (f.options.NATS.KeyFile == "") {
		return usagef("--nats-cert and --nats-key go together")
	}
	if f.options.MaxConnections < 1 || f.options.MaxRooms < 1 || f.options.MaxCameras < 0 {
		return usagef("--max-connections, --max-rooms and --max-cameras must be positive")
	}
	if f.publicURL != "" {
		u, err := url.Parse(f.publicURL)
		if err != nil || u.Hostname() == "" || (u.Scheme != "http" && u.Scheme != "https") || strings.Trim(u.Path, "/") != "" {
			return usagef("--public-url %q: expected a URL with no path, such as https://play.example.org", f.publicURL)
		}
		f.options.PublicURL = &url.URL{Scheme: u.Scheme, Host: u.Host}
	}
	if !slices.Contains([]string{"auto", "browser", "server"}, f.options.Recognize) {
		return usagef("--recognize %q: choose auto, browser or server", f.options.Recognize)
	}
	if f.options.Log, err = newLogger(cmd.ErrOrStderr(), f.logFormat, f.logLevel); err != nil {
		return err
	}
	return f.parseLists()
}

// parseLists checks the flags that may be repeated.
func (f *serveFlags) parseLists() error {
	for _, origin := range f.options.AllowedOrigins {
		if err := web.CheckOrigin(origin); err != nil {
			return usagef("--allow-origin: %w", err)
		}
	}
	for _, s := range f.proxies {
		prefix, err := parseNetwork(strings.TrimSpace(s))
		if err != nil {
			return usagef("--trusted-proxy %q: expected an address or a range, such as 10.0.0.0/8", s)
		}
		f.options.TrustedProxies = append(f.options.TrustedProxies, prefix)
	}
	for _, s := range f.iceServers {
		server, err := web.ParseICEServer(strings.TrimSpace(s))
		if err != nil {
			return usagef("--ice-server: %w", err)
		}
		f.options.ICEServers = append(f.options.ICEServers, server)
	}
	return nil
}

func (f *serveFlags) serve(cmd *cobra.Command) error {
	dir, err := models.DataDir()
	if err != nil {
		return err
	}
	if f.lan {
		f.address.SelfSignedDir = dir
	}
	listener, err := listen.Open(f.address)
	if err != nil {
		return err
	}
	defer listener.Close()

	options := f.options
	options.Version, options.Hosts, options.DataDir = version, listener.Names, dir
	if options.Token == "" {
		options.Token = rand.Text()
	}
	// The server moves on to the model in use, and keeps this one if that is damaged.
	options.Recognizer = modelstore.OpenBuiltin
	options.Models = models.StoreIn(dir)
	server, err := web.New(options)
	if err != nil {
		return err
	}
	f.printLinks(cmd.OutOrStdout(), listener.URLs, options.Token)
	return server.Serve(cmd.Context(), listener)
}

// defaultAddr takes its port from $PORT, which hosting services set. That alone opens the server to
// no other machine, because a developer's shell may have it set too.
func defaultAddr(lan bool) (string, error) {
	host, port := cmp.Or(os.Getenv("HANDPLAY_HOST"), "127.0.0.1"), cmp.Or(os.Getenv("PORT"), "8080")
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return "", usagef("PORT is %q: expected a number up to 65535", port)
	}
	if lan {
		host = ""
	}
	return net.JoinHostPort(host, port), nil
}

// printLinks says how to reach the server.
func (f *serveFlags) printLinks(out io.Writer, links []string, token string) {
	if f.options.PublicURL != nil {
		links = append([]string{f.options.PublicURL.String()}, links...)
	}
	text := "Play at " + strings.Join(links, "\n     or ") + "\n"
	if f.lan {
		if code, err := qrcode.New(links[0], qrcode.Low); err == nil {
			text += code.ToSmallString(false)
		}
		if os.Getenv("WSL_DISTRO_NAME") != "" {
			text += "Under WSL 2, other devices reach this address only with networkingMode=mirrored in .wslconfig.\n"
		}
		if f.address.CertFile == "" {
			text += "The certificate is this machine's own, so each browser warns once: choose to go on.\n"
		}
	}
	if f.options.Token == "" {
		text += "Teach it at " + links[0] + "/studio#token=" + token + "\nToken: " + token + "\n"
	}
	fmt.Fprint(out, text)
}

// fromEnvironment sets each flag that is not on the command line from HANDPLAY_<FLAG>.
func fromEnvironment(flags *pflag.FlagSet) (err error) {
	flags.VisitAll(func(flag *pflag.Flag) {
		name := "HANDPLAY_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		if value := os.Getenv(name); value != "" && !flag.Changed && err == nil {
			if bad := flags.Set(flag.Name, value); bad != nil {
				err = usagef("%s: %w", name, bad)
			}
		}
	})
	return err
}

func parseNetwork(s string) (netip.Prefix, error) {
	if addr, err := netip.ParseAddr(s); err == nil {
		return addr.Prefix(addr.BitLen())
	}
	return netip.ParsePrefix(s)
}

func newLogger(w io.Writer, format, level string) (*slog.Logger, error) {
	var least slog.Level
	if least.UnmarshalText([]byte(level)) != nil {
		return nil, usagef("--log-level %q: choose debug, info, warn or error", level)
	}
	options := &slog.HandlerOptions{Level: least}
	switch format {
	case "text":
		return slog.New(slog.NewTextHandler(w, options)), nil
	case "json":
		return slog.New(slog.NewJSONHandler(w, options)), nil
	}
	return nil, usagef("--log-format %q: choose text or json", format)
}
