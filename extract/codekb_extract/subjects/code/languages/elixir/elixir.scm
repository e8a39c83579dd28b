; Nearly all of Elixir is written as a call.
((call target: (identifier) @word (arguments . (_) @head)) @module
  (#any-of? @word "defmodule" "defprotocol" "defimpl"))
((call target: (identifier) @word (arguments . (_) @head)) @function
  (#any-of? @word "def" "defp" "defmacro" "defmacrop" "defguard" "defguardp" "defdelegate"))
((call target: (identifier) @word (arguments . (_) @head)) @directive
  (#any-of? @word "alias" "import" "require" "use"))
((call target: (identifier) @word) @quote (#any-of? @word "quote" "unquote" "unquote_splicing"))
(unary_operator operator: "@" operand: (call target: (identifier) @word (arguments . (_) @head)))
  @attribute

(call) @use
(binary_operator operator: "|>" right: (identifier) @use)
(unary_operator operator: "&" operand: (binary_operator left: (identifier) @use operator: "/"))
(alias) @use.module
(comment) @comment
