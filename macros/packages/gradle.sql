{# The address of a project path, as a script of `project`, a row of int_gradle_layout, means it. #}
{% macro gradle_address(project, path) -%}
    rtrim(
        case
            when {{ path }} like ':%' then {{ project }}.root || {{ path }}
            when {{ path }} like 'projects.%' then {{ project }}.root || ':' || {{ path }}
            else {{ project }}.address || ':' || {{ path }}
        end,
        ':'
    )
{%- endmacro %}


{# The place in the repository that a script of `project` means. Null where it is not known. #}
{% macro gradle_location(project, path) -%}
    {{ join_path(
        "if(starts_with(" ~ path ~ ", '${rootDir}'), " ~ project ~ ".root, " ~ project ~ ".directory)",
        "regexp_replace(" ~ path ~ ", '^[$][{](root|project)Dir[}]', '')"
    ) }}
{%- endmacro %}


{% macro is_in_folder(path, folder) -%}
    ({{ folder }} = '' or starts_with({{ path }} || '/', {{ folder }} || '/'))
{%- endmacro %}
