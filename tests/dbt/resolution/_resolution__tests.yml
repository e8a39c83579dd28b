data_tests:
  - name: resolver_keys_are_unique
    description: >
      No step of the resolver has two rows for one key. A repeated key multiplies the rows of every
      later join, which the `distinct` at the end would hide. Only the `dev` target runs this.
