{{ config(materialized='table', meta={
    'by_key': ['stg_code_files', 'stg_code_paths', 'int_paths_failed', 'int_file_modules'],
}) }}

-- Where a library can add methods to any type, importing one leaves no type closed.
select distinct imports.file_id, modules.module_id
from {{ ref('stg_code_imports') }} as imports
inner join {{ ref('int_paths_failed') }} as failed on imports.path_id = failed.path_id
inner join {{ ref('stg_code_paths') }} as written on imports.path_id = written.path_id
inner join {{ ref('int_file_modules') }} as modules on imports.file_id = modules.file_id
inner join {{ ref('language_families') }} as families on written.family = families.family
anti join {{ ref('int_built_in_names') }} as built_in
    on written.family = built_in.family and written.names[1] = built_in.name
where families.has_extensions

union

-- A language's own library may add some with no import.
select file_id, module_id from {{ ref('int_file_modules') }}
where language in ({{ given_values('implicit_extensions') }})
