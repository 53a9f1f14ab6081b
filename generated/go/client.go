// Code generated from codegen/runtime/go/client.go. DO NOT EDIT.

// Package warmrun is the client of warmrun's HTTP API, with a method for each route.
package warmrun

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"os"
	"reflect"
	"strings"
	"sync/atomic"
	"time"

	"warmrun/internal/facts"
)

// Server says where a server is, and how it and its caller prove who they are.
type Server struct {
	// Such as https://127.0.0.1:8443.
	URL string
	// The bearer token.
	Token string
	// In place of Token: a file that is read before each request, for tokens that are replaced.
	TokenFile string
	// A file with the certificates to trust in place of the system's.
	CAFile string
	// The same as PEM text or its base64, as in an Endpoint.
	CABundle string
	// The name in the server's certificate, if the URL leads through a tunnel.
	ServerName string
	// How long to go on sending a request that provably did not run. Negative sends it once.
	RetryFor time.Duration
}

// Client keeps connections to one server open. Goroutines may share it. Every failure is an *Error.
type Client struct {
	server Server
	http   *http.Client
}

// NewClient checks the server's description. It connects on first use.
func NewClient(server Server) (*Client, error) {
	server.URL = strings.TrimRight(server.URL, "/")
	if address, err := url.Parse(server.URL); err != nil || address.Scheme != "https" {
		return nil, failure(ErrInvalidRequest, err, "%q must look like https://host:port", server.URL)
	}
	roots, err := server.roots()
	if err != nil {
		return nil, failure(ErrInvalidRequest, err, "cannot read the certificates to trust")
	}
	transport := &http.Transport{
		DialContext:         watched(&net.Dialer{Timeout: facts.ClientConnectSeconds * time.Second}),
		TLSClientConfig:     &tls.Config{RootCAs: roots, ServerName: server.ServerName},
		TLSHandshakeTimeout: facts.ClientConnectSeconds * time.Second,
		IdleConnTimeout:     facts.ClientIdleSeconds * time.Second,
		MaxIdleConnsPerHost: 128,
	}
	// Following a redirect would send a call again.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Client{server, &http.Client{Transport: transport, CheckRedirect: stay}}, nil
}

// Close closes the connections that are not in use.
func (c *Client) Close() { c.http.CloseIdleConnections() }

func (s Server) roots() (*x509.CertPool, error) {
	if s.CAFile == "" && s.CABundle == "" {
		return nil, nil
	}
	certificates := []byte(s.CABundle)
	if decoded, err := base64.StdEncoding.DecodeString(s.CABundle); err == nil {
		certificates = decoded
	}
	if s.CAFile != "" {
		content, err := os.ReadFile(s.CAFile)
		if err != nil {
			return nil, err
		}
		certificates = bytes.Join([][]byte{certificates, content}, []byte("\n"))
	}
	roots := x509.NewCertPool()
	if !roots.AppendCertsFromPEM(certificates) {
		return nil, fmt.Errorf("%s holds no PEM certificate", cmp.Or(s.CAFile, "the CA bundle"))
	}
	return roots, nil
}

func (s Server) token() (string, error) {
	if s.TokenFile == "" {
		return strings.TrimSpace(s.Token), nil
	}
	content, err := os.ReadFile(s.TokenFile)
	return string(bytes.TrimSpace(content)), err
}

type request struct {
	method  string
	path    string
	query   url.Values
	header  http.Header
	body    []byte
	mistake *Error
	// The caller's name for the call, if it gave one.
	invocationID string
	// In place of body.
	upload *upload
	// The revision that answered, once the reply has begun.
	revision string
}

func newRequest(method, path string) *request {
	return &request{method: method, path: path, query: url.Values{}, header: http.Header{}}
}

func (r *request) setBody(body any, maxBytes int) {
	r.body, r.mistake = encode(body, maxBytes)
	r.header.Set("Content-Type", "application/json")
}

func encode(body any, maxBytes int) ([]byte, *Error) {
	if _, ok := body.(io.Reader); ok {
		return nil, failure(ErrInvalidRequest, nil, "only the input of a direct call can be an io.Reader")
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(body); err != nil {
		return nil, failure(ErrInvalidRequest, err, "the body has no JSON form")
	}
	encoded := bytes.TrimSpace(text.Bytes())
	if len(encoded) > maxBytes {
		return nil, failure(ErrRequestTooLarge, nil, "the body has %d bytes, and the limit is %d", len(encoded), maxBytes)
	}
	return encoded, nil
}

// spent reports whether a streamed input has begun to be read, so that it cannot be sent again.
func (r *request) spent() bool { return r.upload != nil && r.upload.spent.Load() }

func set[T comparable](fields interface{ Set(name, value string) }, name string, value T) {
	var zero T
	if value == zero {
		return
	}
	// An option whose zero means something is a pointer.
	fields.Set(name, fmt.Sprint(reflect.Indirect(reflect.ValueOf(value))))
}

// send tries again only while the request provably did not run, and yet may.
func (c *Client) send(ctx context.Context, r *request) (*http.Response, *Error) {
	if r.mistake != nil {
		return nil, r.mistake
	}
	if r.spent() {
		return nil, failure(ErrInvalidRequest, nil, "the call is not sent again, as its input is spent")
	}
	deadline := time.Now().Add(cmp.Or(c.server.RetryFor, facts.ClientRetrySeconds*time.Second))
	for backoff := 100 * time.Millisecond; ; backoff *= 2 {
		response, err := c.sendOnce(ctx, r)
		if err == nil {
			return response, nil
		}
		// A proxy may ask for the body before the server has.
		if r.spent() && err.Executed == ExecutedNo {
			err = failure(ErrInvalidRequest, nil, "%v. It is not resent, as its input is spent", err)
			err.InvocationID = r.invocationID
			return nil, err
		}
		pause := cmp.Or(err.RetryAfter, backoff)
		passing := err.Status == http.StatusTooManyRequests || err.Status == http.StatusServiceUnavailable
		if err.Executed != ExecutedNo || !passing || time.Now().Add(pause).After(deadline) {
			return nil, err
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			err.Cause = ctx.Err()
			return nil, err
		}
	}
}

func (c *Client) sendOnce(ctx context.Context, r *request) (*http.Response, *Error) {
	var connected atomic.Bool
	trace := &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { connected.Store(true) }}
	ctx = httptrace.WithClientTrace(ctx, trace)
	outgoing, err := http.NewRequestWithContext(ctx, r.method, c.server.URL+r.path, bytes.NewReader(r.body))
	if err != nil {
		return nil, failure(ErrInvalidRequest, err, "cannot build the request")
	}
	outgoing.URL.RawQuery, outgoing.Header = r.query.Encode(), r.header.Clone()
	if token, err := c.server.token(); err != nil {
		return nil, failure(ErrUnauthenticated, err, "cannot read the token")
	} else if token != "" {
		outgoing.Header.Set("Authorization", "Bearer "+token)
	}
	var response *http.Response
	if r.upload == nil {
		response, err = c.http.Do(outgoing)
	} else {
		response, err = r.upload.do(c.http, outgoing)
	}
	switch {
	case err != nil && connected.Load():
		return nil, r.lost(err)
	case err != nil:
		return nil, failure(ErrUnreachable, err, "cannot connect to %s", c.server.URL)
	case response.StatusCode >= http.StatusMultipleChoices:
		return nil, r.refusal(response)
	}
	return response, nil
}
