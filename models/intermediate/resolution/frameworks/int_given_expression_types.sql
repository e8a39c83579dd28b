{{ given_rows('expression_types', 'expression_id, type_id') }}
