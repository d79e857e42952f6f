// Package input holds the versions of the function's input.
package input

//go:generate go tool -modfile=../tools/controller-gen/go.mod controller-gen object crd paths=./v1beta1 output:crd:dir=../package/input
