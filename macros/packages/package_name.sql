{% macro package_name(registry, name) -%}
    case {{ registry }}
        when 'pypi' then regexp_replace(lower({{ name }}), '[-_.]+', '-', 'g')
        when 'crates.io' then replace(lower({{ name }}), '-', '_')
        when 'nuget' then lower({{ name }})
        when 'packagist' then lower({{ name }})
        else {{ name }}
    end
{%- endmacro %}
