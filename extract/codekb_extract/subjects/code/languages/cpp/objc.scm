; What Objective-C adds to c.scm.

[(class_interface) (class_implementation) (protocol_declaration)] @class
[(method_declaration) (method_definition)] @method
(property_declaration (struct_declaration) @property)
(instance_variable (struct_declaration) @property)
(block_literal) @block
(for_statement "in") @enumeration
(message_expression receiver: (_) @receiver . method: (_) @callee) @call.message
