{{ given_rows('targets', 'expression_id, target_id, bound_id, basis') }}
