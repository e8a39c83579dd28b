{{ given_rows('reasons', 'file_id, name, type, sought_in_ids, reason') }}
