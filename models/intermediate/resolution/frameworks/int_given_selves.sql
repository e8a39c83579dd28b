{{ given_rows('selves', 'definition_id, type_id') }}
