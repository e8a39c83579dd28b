{%- set standard_headers = [
    'assert', 'complex', 'ctype', 'dirent', 'endian', 'errno', 'error', 'fcntl', 'features', 'float',
    'glob', 'inttypes', 'limits', 'link', 'locale', 'malloc', 'math', 'memory', 'poll', 'process',
    'pthread', 'regex', 'sched', 'search', 'semaphore', 'signal', 'std[a-z]*', 'strings?', 'syslog',
    'threads', 'time', 'unistd', 'wchar', 'windows', 'sys/.*',
] -%}
{{ config(materialized='table') }}

with files as (
    select file_id, repo, path, name, directory from {{ ref('stg_files') }}
),

includes as (
    select
        files.file_id,
        files.repo,
        files.directory,
        specifiers.specifier,
        starts_with(specifiers.specifier, '<') as is_angled,
        replace(trim(specifiers.specifier, '<>'), '\', '/') as spelled
    from {{ ref('int_specifiers') }} as specifiers
    inner join files on specifiers.file_id = files.file_id
    where specifiers.family = 'c'
),

-- The files of one folder that include one name all mean the same file.
lookups as (
    select
        *,
        {{ join_path('directory', 'spelled') }} as beside,
        '/' || regexp_replace(spelled, '^(\.\.?/)+', '') as ending
    from (select distinct repo, directory, is_angled, spelled from includes) as written
),

-- CMake's top folder may be any above the file. An absolute folder is known by its end.
starts as (
    select
        *,
        unnest(case origin
            when 'top' then {{ ancestor_paths('directory') }}
            when 'own' then [directory]
            else ['']
        end) as start
    from {{ ref('stg_c_include_folders') }}
),

folders as (
    select distinct repo, origin, string_split({{ join_path('start', 'folder') }}, '/') as names
    from starts
),

search_path as (
    select distinct repo, array_to_string(names[skipped + 1:], '/') as folder
    from (
        select *, unnest(range(if(origin = 'absolute', len(names), 1))) as skipped from folders
    ) as endings
),

candidates as (
    select
        lookups.*,
        targets.file_id as target_file_id,
        not lookups.is_angled and targets.path = lookups.beside as is_beside,
        left('/' || targets.path, -length(lookups.ending))[2:] as folder
    from lookups
    inner join files as targets
        on lookups.repo = targets.repo and {{ base_name('lookups.spelled') }} = targets.name
    where targets.path = lookups.beside or ends_with('/' || targets.path, lookups.ending)
),

placed as (
    select
        candidates.*,
        search_path.folder is not null as is_declared,
        list_contains({{ ancestor_paths('candidates.directory') }}, candidates.folder) as is_above,
        {{ base_name('candidates.folder') }} in ('include', 'inc') as is_usual,
        len(list_intersect(
            {{ ancestor_paths('candidates.directory') }}, {{ ancestor_paths('candidates.folder') }}
        )) as nearness
    from candidates
    left join search_path
        on candidates.repo = search_path.repo and candidates.folder = search_path.folder
),

best as (
    select repo, directory, is_angled, spelled, target_file_id
    from placed
    where
        is_beside
        or is_declared
        or (not is_angled and (is_above or not starts_with(spelled, '.')))
        or (
            (is_above or is_usual)
            and not regexp_full_match(spelled, '({{ standard_headers | join("|") }})\.h|[^.]*')
        )
    qualify rank() over (
        partition by repo, directory, is_angled, spelled
        order by
            is_beside desc,
            is_declared or is_above or is_usual desc,
            nearness desc,
            is_declared desc,
            is_above desc
    ) = 1
)

select includes.file_id, includes.specifier, best.target_file_id
from includes
inner join best
    on
        includes.repo = best.repo
        and includes.directory = best.directory
        and includes.is_angled = best.is_angled
        and includes.spelled = best.spelled
where includes.file_id != best.target_file_id
