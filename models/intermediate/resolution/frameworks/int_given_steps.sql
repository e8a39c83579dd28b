{{ given_rows('steps', 'expression_id, receiver_id, name') }}
