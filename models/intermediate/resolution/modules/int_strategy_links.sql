with files as (
    select * from {{ ref('int_strategy_modules') }}
    where strategy = 'namespace'
),

namespaces as (
    select family, namespace from {{ ref('stg_code_definitions') }}
    where role = 'namespace'
),

named as (
    select
        files.*,
        specifiers.specifier,
        replace(specifiers.specifier, coalesce(files.separator, '.'), '.') as namespace
    from {{ ref('int_specifiers') }} as specifiers
    inner join files on specifiers.file_id = files.file_id
)

select file_id, specifier as name, target from {{ ref('int_strategy_imports') }}
-- Where all files share one module, a link to it would say that the file imports every other.
where strategy in ('path', 'folder') and target is not null

union all

select
    named.file_id,
    named.specifier as name,
    {{ namespace_module('named.repo', 'named.family', 'named.namespace') }} as target
from named
semi join namespaces on named.family = namespaces.family and named.namespace = namespaces.namespace
