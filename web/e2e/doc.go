// Package e2e holds the tests that use the arcade as players do: in a real Chromium, with the
// mannequin in front of its camera, against the real server and networks.
package e2e
