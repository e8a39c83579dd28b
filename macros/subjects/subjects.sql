{#
    The one list of subjects, languages and frameworks, with what each gives to the shared models.
    To add one, add an entry. `_subjects__macros.yml` says what each key means.
#}
{% macro subjects() -%}
    {%- set wiring_edges = [
        'HANDLED_BY', 'REQUESTS', 'USES_FIXTURE',
        'TRIGGERS', 'RENDERS', 'INCLUDES',
    ] -%}
    {{ return({
        'structure': {
            'nodes': ['int_structure_nodes'],
            'edges': ['int_structure_edges'],
            'test_paths': [
                '^(test|spec|e2e)/', '(^|/)([Tt]ests|__tests__|__mocks__|testdata)/',
            ],
        },
        'code': {
            'nodes': ['int_symbol_nodes', 'int_container_nodes'],
            'edges': ['int_symbol_edges', 'int_container_edges', 'int_resolution_edges'],
            'modules': ['int_strategy_modules'],
            'links': ['int_strategy_links'],
            'verdicts': ['int_strategy_verdicts'],
            'findings': [
                'int_rule_missing_import', 'int_rule_missing_name', 'int_rule_wrong_arguments',
                'int_rule_unimplemented_member',
            ],
            'problems': ['int_findings_problems'],
            'dependency_edges': ['CALLS', 'USES', 'REFERENCES', 'EXTENDS', 'IMPLEMENTS'],
            'passage_kinds': ['Symbol'],
            'likely_kinds': ['Symbol'],
        },
        'documents': {
            'nodes': ['int_documents_nodes'],
            'edges': ['int_documents_edges'],
            'unresolved': ['int_links_unresolved'],
            'passage_kinds': ['Section'],
            'unlikely_kinds': ['Section', 'Doc'],
        },
        'sql': {
            'edges': ['int_sql_edges'],
            'unresolved': ['int_sql_unresolved'],
            'findings': ['int_rule_missing_column'],
        },
        'packages': {
            'nodes': ['int_packages_nodes'],
            'edges': ['int_packages_edges'],
            'problems': ['int_packages_problems'],
            'listing_kinds': ['Project', 'Solution'],
            'project_files': [
                'Cargo.toml', 'CMakeLists.txt', 'composer.json', 'Gemfile', 'go.mod', 'Makefile',
                'package.json', 'pyproject.toml', 'setup.py',
            ],
        },
        'history': {
            'nodes': ['int_history_nodes'],
            'edges': ['int_history_edges'],
            'problems': ['int_history_problems'],
            'past_files': ['int_history_files'],
            'past_kinds': ['FileVersion', 'SymbolVersion'],
        },
        'web': {
            'nodes': ['int_web_nodes'],
            'edges': ['int_web_edges'],
            'problems': ['int_web_problems'],
            'contents': ['int_web_contents'],
        },
        'frameworks': {
            'nodes': ['int_route_nodes'],
            'edges': ['int_route_edges', 'int_wiring_edges'],
            'unresolved': ['int_requests_unresolved', 'int_wiring_unresolved'],
            'findings': ['int_rule_missing_route'],
            'routes': ['int_next_routes', 'int_listed_routes'],
            'dependency_edges': wiring_edges,
            'wiring_edges': wiring_edges,
        },
        'callbacks': {'edges': ['int_callback_edges']},
        'tests': {
            'edges': ['int_fixture_edges'],
            'expression_types': ['int_fixtures_used'],
        },
        'odoo': {
            'routes': ['int_odoo_given_routes'],
            'nodes': ['int_odoo_nodes'],
            'edges': ['int_odoo_edges'],
            'problems': ['int_odoo_problems'],
            'findings': [
                'int_rule_odoo_locators', 'int_rule_odoo_view_members', 'int_rule_odoo_view_syntax',
                'int_rule_odoo_warnings',
                'int_rule_odoo_xml_ids', 'int_rule_odoo_record_names',
                'int_rule_odoo_data_files', 'int_rule_odoo_no_access',
                'int_rule_odoo_names', 'int_rule_odoo_dependencies', 'int_rule_odoo_classes',
                'int_rule_odoo_dropped_syntax', 'int_rule_odoo_web_client',
            ],
            'unresolved': ['int_odoo_unresolved'],
            'component_paths': ['int_odoo_paths'],
            'zone_roots': ['int_odoo_zone_roots'],
            'own_package_files': ['__manifest__\\.py'],

            'roots': ['int_odoo_given_roots'],
            'selves': ['int_odoo_given_selves'],
            'ancestors': ['int_odoo_given_ancestors'],
            'members': ['int_odoo_given_members'],
            'definition_types': ['int_odoo_given_definition_types'],
            'expression_types': ['int_odoo_recordsets'],
            'steps': ['int_odoo_given_steps'],
            'targets': ['int_odoo_bindings'],
            'assumed_values': ['int_odoo_assumed_values'],
            'reasons': ['int_odoo_given_reasons'],

            'model_classes': ['odoo_classes'],
            'model_members': ['odoo_members'],
            'dependency_edges': ['INHERITS_FROM'],
            'passage_kinds': ['View', 'Record', 'Template'],
            'declared_kinds': ['Model', 'Field', 'Controller'],
            'merged_kinds': ['Model', 'Field'],
            'model_kinds': ['Model'],
            'component_kinds': ['OdooModule'],
            'listing_kinds': ['OdooModule'],
            'prefixed_kinds': ['View', 'Record'],
            'likely_kinds': ['Model', 'Field', 'View', 'OdooModule', 'AssetBundle'],
            'unlikely_kinds': ['Asset'],
        },

        'c': {
            'verdicts': ['int_c_verdicts'],
            'files_seen': ['int_c_files_seen'],
            'unseen': ['int_c_unseen'],
            'prototypes': ['int_c_prototypes'],
            'test_paths': ['(^|/)(test[_-][^/]*|[^/]*[_-](unit)?tests?)\\.(c|cc|cpp|cxx|cu|mm?)$'],
            'methods_beside_types': ['c', 'cpp', 'cuda'],
            'preprocessed': ['c'],
            'imports_namespaces': ['c'],
            'overloads_by_scope': ['c'],
        },
        'csharp': {
            'modules': ['int_csharp_modules'],
            'links': ['int_csharp_links', 'int_razor_links'],
            'test_paths': [
                '\\.(Unit|Integration|Functional)?Tests?/', '(^|/)test/.*\\.cs$',
                '[a-z0-9]Tests?\\.cs$',
            ],
            'generated_paths': ['\\.(g|g\\.i|designer|generated)\\.cs$'],
        },
        'go': {
            'modules': ['int_go_modules'],
            'links': ['int_go_links'],
            'verdicts': ['int_go_verdicts'],
            'implied_edges': ['int_go_implementations'],
            'test_paths': ['_test\\.go$'],
            'methods_beside_types': ['go'],
            'implicit_interfaces': ['go'],
        },
        'java': {
            'test_paths': [
                '(^|/)src/(test|it|testFixtures|integrationTest|androidTest)/',
                '[a-z0-9](Test|Tests|IT)\\.java$',
            ],
            'own_package_files': ['.*\\.(java|kt)'],
        },
        'kotlin': {
            'links': ['int_kotlin_links'],
            'implied_edges': ['int_kotlin_actuals'],
            'unseen_extensions': ['int_kotlin_extensions_unseen'],
            'imports_extensions': ['java'],
            'implicit_extensions': ['kotlin'],
            'test_paths': ['(^|/)src/\\w+Test/', '[a-z0-9](Test|Tests|IT)\\.kt$'],
        },
        'lua': {'test_paths': ['_(spec|test)\\.lua$']},
        'php': {'test_paths': ['[a-z0-9]Test\\.php$']},
        'python': {
            'modules': ['int_python_modules'],
            'links': ['int_python_links'],
            'verdicts': ['int_python_verdicts'],
            'test_paths': ['(^|/)(test_[^/]*|[^/]*_test|tests|conftest)\\.py$'],
            'own_package_files': ['(apps|models|views)\\.py'],
        },
        'ruby': {
            'test_paths': ['_(spec|test)\\.rb$', '(^|/)(spec|test)/.*\\.rb$'],
        },
        'rust': {
            'modules': ['int_rust_modules'],
            'links': ['int_rust_links'],
            'verdicts': ['int_rust_verdicts'],
            'units': ['int_rust_units'],
            'test_paths': ['(^|/)(tests\\.rs|benches/.*\\.rs)$'],
        },
        'typescript': {
            'modules': ['int_typescript_modules'],
            'links': ['int_typescript_links'],
            'verdicts': ['int_typescript_verdicts'],
            'test_paths': ['([.-]spec|\\.test)\\.[cm]?[jt]sx?$', '(^|/)test/.*\\.[cm]?[jt]sx?$'],
            'generated_paths': [
                '(^|/)(dist|storybook-static|build/(static|assets))/.*\\.([cm]?js|d\\.[cm]?ts|css|html|map)$',
                '(^|/)\\.(next|nuxt|output|svelte-kit)/', '\\.(min|bundle|chunk)\\.(js|css)$',
            ],
        },
    }) }}
{%- endmacro %}
