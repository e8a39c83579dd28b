{{ given_rows('ancestors', 'type_id, type_name, ancestor_id, position') }}
