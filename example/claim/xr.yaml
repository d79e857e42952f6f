# The XR that Crossplane makes of claim.yaml. Render takes this, and not the claim.
apiVersion: example.org/v1
kind: XTenant
metadata:
  name: shop-x7k2p
spec:
  region: eu-west-1
