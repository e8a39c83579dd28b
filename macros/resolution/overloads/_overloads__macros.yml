macros:
  - name: choose_overloads
    description: For each call, the functions that fit it best, and what fills their type parameters.
  - name: overload_candidates
    description: One row per call and function that takes as many arguments as the call gives.
  - name: viable_overloads
    description: The candidates that the arguments fit, or else those that come closest, with their costs.
  - name: best_overloads
    description: Of the viable functions, those that win for each owner of the callee.
  - name: inferred_type_arguments
    description: For each call, what fills the type parameters of the functions that won.
  - name: passed_arguments
    description: One row per candidate, argument and type of it, with the parameter that takes it.
  - name: parameter_takes_argument
    description: Whether a parameter is the one that an argument goes to, by name or by position.
  - name: assumptions
    description: >
      For each candidate, a hash of the types that it wants of the arguments whose types are unknown.
  - name: argument_pairs
    description: One row per candidate, argument and way to read that argument as its parameter's type.
  - name: conversion_costs
    description: For each candidate, how many arguments cannot fit, and how far the others are from exact.
  - name: cost_of
    description: The cost of a kind of conversion, by its name.
  - name: is_compared
    description: Whether a type argument of a parameter's type counts towards an overload's fit.
  - name: conversion_cost
    description: How far one type is from another. Lower is a better fit.
  - name: may_be_subtype
    description: Whether a type with unknown bases could have a given outside type among them.
  - name: has_inheritance
    description: Whether a language has subtypes, which its stub shows by declaring Object.
