package main

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/structpb"
	"pgregory.net/rapid"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/server"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit/calls"
	"github.com/crossplane-contrib/function-always-ready/internal/wire"
)

// These tests hold the handler behind our codec to the handler behind protobuf's own decoder.

// checkAgainstProtobuf returns the response, or nil if protobuf refuses the request.
func checkAgainstProtobuf(t rapid.TB, encoded []byte) *fnv1.RunFunctionResponse {
	original := slices.Clone(encoded)
	answer, err := callEncoded(t, quietFunction(), encoded)
	if status.Code(err) == codes.Internal || !bytes.Equal(original, encoded) {
		t.Fatalf("it panicked, or wrote to its request (error: %v)", err)
	}
	req, got := &fnv1.RunFunctionRequest{}, &fnv1.RunFunctionResponse{}
	if proto.Unmarshal(encoded, req) != nil {
		return nil
	}
	want, wantErr := quietFunction().RunFunction(context.Background(), req)
	if err != nil || wantErr != nil || proto.Unmarshal(answer, got) != nil || !proto.Equal(want, got) {
		t.Fatalf("want %v (error: %v)\n got %v (error: %v)", want, wantErr, got, err)
	}
	return got
}

// scramble writes a message in ways that protobuf allows and no encoder uses. That may change what it means.
func scramble(random *rand.Rand, message protoreflect.MessageDescriptor, encoded []byte) [][]byte {
	var fields [][]byte
	addBytes := func(number protowire.Number, pieces ...[]byte) {
		fields = append(fields, protowire.AppendBytes(protowire.AppendTag(nil, number, protowire.BytesType), slices.Concat(pieces...)))
	}
	sometimes := func() bool { return random.IntN(25) == 0 }
	for f := range wire.Fields(encoded) {
		switch child := message.Fields().ByNumber(f.Number).Message(); {
		case child == nil:
			fields = append(fields, f.Encoded)
		case sometimes():
			pieces := scramble(random, child, f.Payload)
			half := random.IntN(len(pieces) + 1)
			addBytes(f.Number, pieces[:half]...)
			addBytes(f.Number, pieces[half:]...)
		default:
			addBytes(f.Number, scramble(random, child, f.Payload)...)
		}
		if sometimes() {
			fields = append(fields, f.Encoded)
		}
	}

	// These are unknown fields, known ones with a wrong type, or another member of a oneof.
	if number := protowire.Number(1 + random.IntN(12)); sometimes() {
		addBytes(number)
	} else if sometimes() {
		fields = append(fields, protowire.AppendVarint(protowire.AppendTag(nil, number, protowire.VarintType), random.Uint64N(3)))
	} else if sometimes() {
		fields = append(fields, protowire.AppendGroup(protowire.AppendTag(nil, number, protowire.StartGroupType), number, nil))
	}
	if random.IntN(3) == 0 {
		random.Shuffle(len(fields), func(i, j int) { fields[i], fields[j] = fields[j], fields[i] })
	}
	return fields
}

func scrambled(t fataler, req *fnv1.RunFunctionRequest, seed uint64) []byte {
	return slices.Concat(scramble(rand.New(rand.NewPCG(seed, 0)), req.ProtoReflect().Descriptor(), marshal(t, req))...)
}

func TestAnyValidEncodingGetsProtobufsAnswer(t *testing.T) {
	marked, hinted := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		rsp := checkAgainstProtobuf(t, scrambled(t, anyRequest.Draw(t, "request"), rapid.Uint64().Draw(t, "seed")))
		if rsp == nil {
			t.Fatal("protobuf refuses the encoding")
		}
		marked, hinted = marked+len(markedIn(rsp)), hinted+len(rsp.GetResults())
	})
	if marked == 0 || hinted == 0 {
		t.Error("the requests were too tame")
	}
}

func FuzzCodec(f *testing.F) {
	for seed := range 50 {
		f.Add(scrambled(f, anyRequest.Example(seed), uint64(seed)))
	}
	f.Fuzz(func(t *testing.T, encoded []byte) { checkAgainstProtobuf(t, encoded) })
}

// withObserved returns a request whose one live object has this encoding.
func withObserved(t *testing.T, o string, encoded []byte) []byte {
	req := calls.NewRequest("", calls.Resources{"it": o})
	req.Observed.Resources["it"].Resource = &structpb.Struct{}
	req.Observed.Resources["it"].Resource.ProtoReflect().SetUnknown(encoded)
	return marshal(t, req)
}

func TestNoDamagedByteHidesAFailure(t *testing.T) {
	const config = "apiVersion: helm.crossplane.io/v1beta1, kind: ProviderConfig"
	for name, failure := range map[string]string{"Ready=False": testkit.Conditions("Ready=False"), "deletion": "metadata: {deletionTimestamp: now}"} {
		healthy, failing := marshal(t, testkit.Struct("{"+config+"}")), marshal(t, testkit.Struct(failure))
		refused := 0
		for i := range len(failing) * 256 {
			damaged := slices.Concat(healthy, failing)
			damaged[len(healthy)+i/256] = byte(i)
			if proto.Unmarshal(damaged, &structpb.Struct{}) == nil {
				continue
			}
			answer, err := callEncoded(t, quietFunction(), withObserved(t, "{"+config+"}", damaged))
			rsp := &fnv1.RunFunctionResponse{}
			testkit.Must(t, proto.Unmarshal(answer, rsp))
			if status.Code(err) == codes.InvalidArgument {
				refused++
			} else if err != nil || markedIn(rsp) != "" {
				t.Errorf("%s: byte %d as %#x: got %v", name, i/256, byte(i), err)
			}
		}
		if refused == 0 {
			t.Errorf("%s: no call failed", name)
		}
	}
}

func TestTwoDamagedHalvesDoNotMakeAnObject(t *testing.T) {
	whole := marshal(t, testkit.Struct(calls.Secret))
	resource := func(half []byte) []byte {
		return protowire.AppendBytes(protowire.AppendTag(nil, 1, protowire.BytesType), half)
	}
	req := calls.NewRequest("", calls.Resources{"it": calls.Secret})
	req.Observed.Resources["it"] = &fnv1.Resource{}
	req.Observed.Resources["it"].ProtoReflect().SetUnknown(slices.Concat(resource(whole[:5]), resource(whole[5:])))
	if _, err := callEncoded(t, quietFunction(), marshal(t, req)); err == nil {
		t.Error("the call did not fail")
	}
}

func TestWhatIsNotReadIsNotDecoded(t *testing.T) {
	allocations := func(items int) float64 {
		list := structpb.NewListValue(&structpb.ListValue{Values: slices.Repeat([]*structpb.Value{structpb.NewStructValue(testkit.Struct("a: b"))}, items)})
		req := afterPatchAndTransform("autoDetect: Schema", named)
		req.Meta.Capabilities = []fnv1.Capability{fnv1.Capability_CAPABILITY_REQUIRED_RESOURCES, fnv1.Capability_CAPABILITY_REQUIRED_SCHEMAS}
		schema, found := testkit.Struct(calls.Statusless), testkit.Struct("spec: {"+revision(checked)+"}")
		req.RequiredSchemas = map[string]*fnv1.Schema{"example.org/v1 Widget": {OpenapiV3: schema}}
		req.RequiredResources = map[string]*fnv1.Resources{"revision app-1": {Items: []*fnv1.Resource{{Resource: found}}}}
		for _, o := range []*structpb.Struct{req.Context, req.Observed.Composite.Resource, req.Observed.Resources["other"].Resource, req.Desired.Resources["other"].Resource, schema, found} {
			o.Fields["unread"] = list
		}
		f, encoded := quietFunction(), marshal(t, req)
		if got := markedIn(call(t, f, req)); got != "other stuck" {
			t.Fatalf("%q are marked", got)
		}
		return testing.AllocsPerRun(5, func() {
			_, err := callEncoded(t, f, encoded)
			testkit.Must(t, err)
		})
	}
	if few, many := allocations(1), allocations(1000); many > few+100 {
		t.Errorf("%v allocations with one unread item in each object, and %v with 1000", few, many)
	}
}

func TestALongListKeepsNoMemory(t *testing.T) {
	const items = 100_000
	for kind, path := range map[string][]string{
		"v1 Secret":                               {"status", "conditions"},
		"helm.example.org/v1 ProviderConfig":      {"metadata", "finalizers"},
		"monitoring.coreos.com/v1 ServiceMonitor": {"status", "bindings"},
		"networking.istio.io/v1 VirtualService":   {"status", "validationMessages"},
	} {
		apiVersion, name, _ := strings.Cut(kind, " ")
		encoded := marshal(t, testkit.Struct(fmt.Sprintf("{apiVersion: %s, kind: %s, %s: {%s: [%s]}}", apiVersion, name, path[0], path[1], strings.Repeat("{},", items))))
		heap := func() int64 {
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			return int64(stats.HeapAlloc)
		}
		heap()
		before, live := heap(), &structpb.Struct{}
		testkit.Must(t, server.Decode(encoded, live))
		verdict := readiness.Defaults().Decide(readiness.Resource{Observed: object.From(live)}, nil)
		if kept := heap() - before; kept > items {
			t.Errorf("a verdict on a %s keeps %d bytes", name, kept)
		}
		runtime.KeepAlive(verdict)
	}
}

func TestTooManyConditionsAreUnreadable(t *testing.T) {
	for count, want := range map[int]string{object.MaxConditions: "it", object.MaxConditions + 1: ""} {
		secret := "{apiVersion: v1, kind: Secret, " + testkit.Conditions(slices.Repeat([]string{"Ready=True"}, count)...) + "}"
		if got := markedIn(call(t, quietFunction(), calls.NewRequest("", calls.Resources{"it": secret}))); got != want {
			t.Errorf("with %d conditions, %q is marked", count, got)
		}
	}
}
