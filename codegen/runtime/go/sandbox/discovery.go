package sandbox

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"warmrun"
	"warmrun/internal/facts"
)

const podAccount = "/var/run/secrets/kubernetes.io/serviceaccount/"

// Host is a server, and the namespace to keep sandboxes in.
type Host struct {
	Client    *warmrun.Client
	Namespace string
}

// Discover finds the server as krt does: by KRT_URL, then the local server, then the Pod's own
// cluster. Unlike krt, it reads no kubeconfig.
func Discover(ctx context.Context) (Host, error) {
	namespace := os.Getenv("KRT_NAMESPACE")
	server, err := namedOrLocalServer()
	inPod := os.Getenv("KUBERNETES_SERVICE_HOST") != "" && os.Getenv("KRT_HOME") == ""
	if errors.Is(err, fs.ErrNotExist) && inPod {
		own, _ := os.ReadFile(podAccount + "namespace")
		namespace = cmp.Or(namespace, strings.TrimSpace(string(own)))
		server, err = clusterServer(ctx, namespace)
	}
	if err != nil {
		return Host{}, err
	}
	client, err := warmrun.NewClient(server)
	return Host{client, cmp.Or(namespace, "default")}, err
}

func namedOrLocalServer() (warmrun.Server, error) {
	if url := os.Getenv("KRT_URL"); url != "" {
		return warmrun.Server{URL: url, Token: os.Getenv("KRT_TOKEN"), CAFile: os.Getenv("KRT_CA_FILE")}, nil
	}
	if os.Getenv("KRT_CONTEXT") != "" {
		return warmrun.Server{}, errors.New("the Go SDK reads no kubeconfig: set KRT_URL in place of KRT_CONTEXT")
	}
	var server warmrun.Server
	content, err := os.ReadFile(filepath.Join(krtHome(), "connection.json"))
	if err != nil {
		return server, fmt.Errorf("no local server is running; start krt dev, or set KRT_URL: %w", err)
	}
	err = json.Unmarshal(content, &server)
	return server, err
}

func krtHome() string {
	home, _ := os.UserHomeDir()
	data := filepath.Join(home, ".local", "share")
	if runtime.GOOS == "darwin" {
		data = filepath.Join(home, "Library", "Application Support")
	}
	return cmp.Or(os.Getenv("KRT_HOME"), filepath.Join(cmp.Or(os.Getenv("XDG_DATA_HOME"), data), "warmrun"))
}

// clusterServer reads the ConfigMap in which the chart publishes the gateway.
func clusterServer(ctx context.Context, namespace string) (warmrun.Server, error) {
	var configMap struct{ Data map[string]string }
	path := "/api/v1/namespaces/" + namespace + "/configmaps/" + facts.ConnectionConfigMap
	if err := readFromKubernetes(ctx, path, &configMap); err != nil {
		return warmrun.Server{}, fmt.Errorf("cannot find the gateway in %s: %w", path, err)
	}
	url, bundle := configMap.Data[facts.ConnectionURLKey], configMap.Data[facts.ConnectionCAKey]
	return warmrun.Server{URL: url, CABundle: bundle, TokenFile: podAccount + "token"}, nil
}

func readFromKubernetes(ctx context.Context, path string, target any) error {
	address := net.JoinHostPort(os.Getenv("KUBERNETES_SERVICE_HOST"), os.Getenv("KUBERNETES_SERVICE_PORT"))
	request, requestErr := http.NewRequestWithContext(ctx, http.MethodGet, "https://"+address+path, nil)
	token, tokenErr := os.ReadFile(podAccount + "token")
	certificates, certificatesErr := os.ReadFile(podAccount + "ca.crt")
	if err := errors.Join(requestErr, tokenErr, certificatesErr); err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+strings.TrimSpace(string(token)))
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(certificates)
	transport := &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}, DisableKeepAlives: true}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return errors.New(response.Status)
	}
	return json.NewDecoder(response.Body).Decode(target)
}
