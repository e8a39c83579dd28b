{{ given_rows('definition_types', 'definition_id, type_id') }}
