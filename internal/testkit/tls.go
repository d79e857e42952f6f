package testkit

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
)

// Certificates writes ca.crt, tls.crt and tls.key to a new directory. The one
// certificate is its own CA, and serves both a server on 127.0.0.1 and a client.
func Certificates(t testing.TB) (dir string) {
	t.Helper()
	return CertificatesUntil(t, time.Now().Add(24*time.Hour))
}

// CertificatesUntil is Certificates with a time of expiry.
func CertificatesUntil(t testing.TB, expiry time.Time) (dir string) {
	t.Helper()
	public, private, err := ed25519.GenerateKey(rand.Reader)
	Must(t, err)
	template := &x509.Certificate{
		Subject:               pkix.Name{CommonName: "test"},
		NotAfter:              expiry,
		IPAddresses:           []net.IP{net.IPv4(127, 0, 0, 1)},
		IsCA:                  true,
		BasicConstraintsValid: true,
	}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	Must(t, err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	Must(t, err)

	dir = t.TempDir()
	for name, block := range map[string]*pem.Block{
		"ca.crt":  {Type: "CERTIFICATE", Bytes: certificate},
		"tls.crt": {Type: "CERTIFICATE", Bytes: certificate},
		"tls.key": {Type: "PRIVATE KEY", Bytes: key},
	} {
		Must(t, os.WriteFile(filepath.Join(dir, name), pem.EncodeToMemory(block), 0o600))
	}
	return dir
}

// ClientTLS trusts the CA in serverDir, and presents the certificate in
// clientDir, or none if that is empty.
func ClientTLS(t testing.TB, serverDir, clientDir string) credentials.TransportCredentials {
	t.Helper()
	config := &tls.Config{RootCAs: x509.NewCertPool()}
	config.RootCAs.AppendCertsFromPEM([]byte(ReadFile(t, filepath.Join(serverDir, "ca.crt"))))
	if clientDir != "" {
		pair, err := tls.LoadX509KeyPair(filepath.Join(clientDir, "tls.crt"), filepath.Join(clientDir, "tls.key"))
		Must(t, err)
		config.Certificates = []tls.Certificate{pair}
	}
	return credentials.NewTLS(config)
}

// Dial returns a gRPC connection that takes responses of any size, and closes
// with the test.
func Dial(t testing.TB, address string, c credentials.TransportCredentials) *grpc.ClientConn {
	t.Helper()
	conn, err := grpc.NewClient(address, grpc.WithTransportCredentials(c), grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(1<<30)))
	Must(t, err)
	t.Cleanup(func() { Must(t, conn.Close()) })
	return conn
}
