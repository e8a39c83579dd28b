{{ config(materialized='table', meta={'only_with': ['nuxt']}) }}

with applications as (
    select distinct repo, directory as root, concat_ws(':', 'nuxt', repo, directory) as module
    from {{ ref('stg_files') }}
    where starts_with(name, 'nuxt.config.')
),

files as (
    select
        files.file_id,
        applications.module,
        regexp_replace(ltrim(files.path[length(applications.root) + 1:], '/'), '^(app|src)/', '')
            as inner_path
    from (
        select *, unnest({{ ancestor_paths('directory') }}) as folder
        from {{ ref('stg_code_files') }}
        where family = 'typescript' and not is_library
    ) as files
    inner join applications on files.repo = applications.repo and files.folder = applications.root
    qualify
        row_number() over (partition by files.file_id order by length(applications.root) desc) = 1
),

definitions as (
    select * from {{ ref('stg_code_definitions') }}
    where family = 'typescript' and parent_id = {{ file_key('file_id') }}
),

components as (
    select
        files.module,
        definitions.definition_id,
        list_transform(
            string_split(regexp_replace(files.inner_path[12:], '(/index)?\.[^/]*$', ''), '/'),
            lambda _part: array_to_string(
                list_transform(
                    string_split(_part, '-'), lambda _word: upper(_word[1]) || _word[2:]
                ),
                ''
            )
        ) as parts,
        -- `status/StatusCard.vue` is StatusCard: a file's name need not repeat its folders.
        list_filter(
            range(len(parts)),
            lambda _n: starts_with(parts[-1], coalesce(array_to_string(parts[_n + 1:-2], ''), ''))
        )[1] as kept,
        coalesce(array_to_string(parts[:kept], ''), '') || parts[-1] as name
    from files
    inner join definitions on files.file_id = definitions.file_id
    where files.inner_path like 'components/%.vue' and definitions.name = '<file>'
),

offered as (
    select module, unnest([name, 'Lazy' || name]) as name, definition_id from components
    union all
    select files.module, definitions.name, definitions.definition_id
    from files
    inner join definitions on files.file_id = definitions.file_id
    where
        regexp_matches(files.inner_path, '^(composables|utils)/[^/]*(/index\.\w+)?$')
        and definitions.placement = 'shared'
        and definitions.role != 'alias'
),

-- Nuxt imports these into each file that uses their names.
used as (
    select uses.file_id, uses.specifier, offered.*
    from {{ ref('int_typescript_specifiers') }} as uses
    inner join files on uses.file_id = files.file_id
    inner join offered on files.module = offered.module and uses.global_name = offered.name
    anti join {{ ref('int_typescript_links') }} as links
        on uses.file_id = links.file_id and uses.specifier = links.name
)

select file_id, specifier as name, module as target from used
union all by name
select module, name, module as target, definition_id from used
