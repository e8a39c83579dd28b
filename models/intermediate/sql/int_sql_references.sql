select * exclude (file_id, language, is_definition, table_id, position, is_key), false as is_loose
from {{ ref('int_sql_names') }}
where not is_definition
union all by name
select *, false as is_certain from {{ ref('int_orm_references') }}
