data_tests:
  - name: vectors_have_their_dimension
    description: Each vector is as long as its model says.
  - name: vectors_are_finite
    description: No vector holds a null, a NaN or an infinity.
  - name: vectors_have_a_passage
    description: Each vector belongs to a node of the graph, and was made from its present text.
