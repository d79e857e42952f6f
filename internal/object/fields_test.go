package object_test

import (
	"reflect"
	"sync"
	"testing"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

const shop = `{metadata: {name: shop, labels: {}, finalizers: [a]}, status: {conditions: [{type: Ready, status: "True"}]}}`

func readsAsShop(o *object.Object) bool {
	return object.Name(o) == "shop" && object.IsReady(o) && object.HasFinalizer(o, "a") && len(o.Keys()) == 2 &&
		object.Struct(o, "metadata", "labels").Len() == 0 && o.With("status", object.Value{}).Len() == 1
}

func TestReadingADecodedObjectLeavesItAsItWas(t *testing.T) {
	source := testkit.Struct(shop)
	o := object.From(source)
	if !readsAsShop(o) || !reflect.DeepEqual(o, object.From(source)) {
		t.Errorf("got %+v", o)
	}
}

// The race detector fails this test on any write.
func TestGoroutinesCanShareADecodedObject(t *testing.T) {
	o := testkit.Object(shop)
	for _, shared := range []*object.Object{o, o.With("absent", object.Value{})} {
		var readers sync.WaitGroup
		for range 8 {
			readers.Go(func() {
				if !readsAsShop(shared) {
					t.Errorf("got %s", object.FlowYAML(shared.Value()))
				}
			})
		}
		readers.Wait()
	}
}
