{{ given_rows('members', 'owner_id, name, entity_id, position') }}
