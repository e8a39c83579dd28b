macros:
  - name: choose_overloads
    description: For each call, the functions that fit it best, and what fills their type parameters.
  - name: overload_candidates
    description: One row per call and function that takes as many arguments as the call gives.
  - name: passed_arguments
    description: One row per candidate, argument and type of it, with the parameter that takes it.
  - name: argument_pairs
    description: One row per candidate, argument and way to read that argument as its parameter's type.
  - name: conversion_costs
    description: For each candidate, how many arguments cannot fit, and how far the others are from exact.
  - name: is_compared
    description: Whether a type argument of a parameter's type counts towards an overload's fit.
  - name: conversion_cost
    description: How far one type is from another. Lower is a better fit.
