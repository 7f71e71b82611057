<#-- What Aviary adds to Calcite's expressions: DuckDB's literals, types, casts and operators. -->

JAVACODE TokenFeed feed() {
    return (TokenFeed) token_source;
}

/** The lexeme behind the token that was last consumed. */
JAVACODE Lexeme lexeme() {
    return feed().lexeme(token);
}

JAVACODE Name lastName() {
    return new Name(lexeme().text(), feed().position(token));
}

/** 42, 'text', DATE '2024-05-01', INTERVAL '1 day', INTERVAL 1 DAY, INTERVAL (n) DAY. */
SqlNode DialectLiteral() :
{
    final Span s;
    final DataType type;
    final SqlNode amount;
    String unit = null;
}
{
    amount = PlainLiteral() { return amount; }
|
    <LITERAL_TYPE> { s = span(); }
    type = RestOfType(lastName())
    amount = PlainLiteral() { return Syntax.cast(amount, type, false, s.end(this)); }
|
    <INTERVAL_START> { s = span(); }
    (
        amount = PlainLiteral()
    |
        amount = DynamicParam()
    |
        <LPAREN> amount = Expression(ExprContext.ACCEPT_SUB_QUERY) <RPAREN>
    )
    [
        LOOKAHEAD({ Keywords.isIntervalUnit(getToken(1)) })
        <IDENTIFIER> { unit = token.image; }
    ]
    { return Syntax.interval(amount, unit, s.end(this)); }
}

SqlNode PlainLiteral() :
{}
{
    <LITERAL> { return Syntax.literal(lexeme(), getPos()); }
}

DataType TypeReference() :
{
    final Name name;
    final DataType type;
}
{
    name = Name() type = RestOfType(name) { return type; }
}

DataType RestOfType(Name name) :
{
    final List<Name> sizes = new ArrayList<Name>();
    boolean zoned = false;
}
{
    [ <PRECISION> | <VARYING> ]
    [
        <LPAREN> <LITERAL> { sizes.add(lastName()); }
        [ <COMMA> <LITERAL> { sizes.add(lastName()); } ]
        <RPAREN>
    ]
    [ ( <WITH> { zoned = true; } | <WITHOUT> ) <TIME> <ZONE> ]
    [ <LBRACKET> <RBRACKET> { name = new Name("LIST", name.position()); } ]
    { return TypeNames.resolve(name, sizes, zoned); }
}

/** CAST(x AS type) and TRY_CAST(x AS type). */
SqlNode CastCall() :
{
    final Span s;
    final boolean orNull;
    final SqlNode value;
    final DataType type;
}
{
    <CAST_CALL> { s = span(); orNull = lexeme().is("TRY_CAST"); }
    <LPAREN> value = Expression(ExprContext.ACCEPT_SUB_QUERY) <AS> type = TypeReference() <RPAREN>
    { return Syntax.cast(value, type, orNull, s.end(this)); }
}

/** trim(x [, characters]) and trim([BOTH | LEADING | TRAILING] [characters] FROM x). */
SqlNode TrimCall() :
{
    final Span s;
    final List<SqlNode> arguments = new ArrayList<SqlNode>();
    String function = "trim";
    SqlNode e;
}
{
    <TRIM_CALL> { s = span(); }
    <LPAREN>
    [ <BOTH> | <LEADING> { function = "ltrim"; } | <TRAILING> { function = "rtrim"; } ]
    [ <FROM> ]
    AddExpression(arguments, ExprContext.ACCEPT_SUB_QUERY)
    [
        <COMMA> AddExpression(arguments, ExprContext.ACCEPT_SUB_QUERY)
    |
        <FROM> e = Expression(ExprContext.ACCEPT_SUB_QUERY) { arguments.add(0, e); }
    ]
    <RPAREN>
    { return Syntax.function(function, arguments, s.end(this)); }
}

/** Adds an operator, and its right operand if it has one, to the flat list that Calcite turns into a tree. */
void DialectOperator(List<Object> list, ExprContext exprContext, Span s) :
{
    final SqlOperator op;
    final DataType type;
}
{
    <DOUBLE_COLON> type = TypeReference() { FlatExpression.castLast(list, type, getPos()); }
|
    ( <ISNULL> { op = SqlStdOperatorTable.IS_NULL; } | <NOTNULL> { op = SqlStdOperatorTable.IS_NOT_NULL; } )
    { list.add(new SqlParserUtil.ToTreeListItem(op, getPos())); }
|
    (
        <DOUBLE_SLASH> { op = Syntax.INTEGER_DIVIDE; }
    |
        <CONCAT> { op = Syntax.CONCAT; }
    |
        <CARET> { op = Syntax.POWER; }
    |
        <AND> { op = SqlStdOperatorTable.AND; }
    |
        <OR> { op = SqlStdOperatorTable.OR; }
    |
        <LIKE_OPERATOR> { op = lexeme().is("LIKE") ? SqlStdOperatorTable.LIKE : SqlLibraryOperators.ILIKE; }
    |
        <NOT> <LIKE_OPERATOR> { op = lexeme().is("LIKE") ? SqlStdOperatorTable.NOT_LIKE : SqlLibraryOperators.NOT_ILIKE; }
    |
        <ESCAPE> { op = SqlStdOperatorTable.ESCAPE; }
    )
    { FlatExpression.addOperator(list, op, getPos(), feed().position(token)); }
    AddExpression2b(list, ExprContext.ACCEPT_SUB_QUERY)
}
