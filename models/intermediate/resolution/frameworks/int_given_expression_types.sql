select * from ({{ given_rows('expression_types', 'expression_id, type_id') }})
where expression_id is not null
