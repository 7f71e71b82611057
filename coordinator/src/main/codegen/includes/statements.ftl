<#-- Aviary's statements. Each production gives a Statement record, and stops where a query starts. -->

Statement AviaryStatement() :
{
    final Statement statement;
    final Name database;
}
{
    (
        statement = CreateStatement()
    |
        statement = DropStatement()
    |
        statement = InsertStatement()
    |
        statement = RefreshStatement()
    |
        statement = ExplainStatement()
    |
        statement = DescribeStatement()
    |
        statement = ShowStatement()
    |
        statement = SetStatement()
    |
        statement = ResetStatement()
    |
        <USE> database = Name() { statement = new Statement.Use(database); }
    )
    <EOF>
    { return statement; }
}

/** The rest of the statement, which is left unparsed. */
JAVACODE QueryText RestAsQuery() {
    QueryText query = feed().skipQuery(getToken(1));
    token.next = null;
    return query;
}

Name Name() :
{}
{
    ( <IDENTIFIER> | <QUOTED_IDENTIFIER> | NonReservedKeyWord() ) { return lastName(); }
}

List<Name> Names() :
{
    final List<Name> names = new ArrayList<Name>();
    Name name;
}
{
    <LPAREN> name = Name() { names.add(name); } ( <COMMA> name = Name() { names.add(name); } )* <RPAREN>
    { return Clauses.distinct(names); }
}

RelationName RelationName() :
{
    final Name first;
    Name next;
    final List<String> parts = new ArrayList<String>();
}
{
    first = Name() { parts.add(first.text()); }
    ( <DOT> next = Name() { parts.add(next.text()); } )*
    { return RelationName.of(parts, first.position()); }
}

Statement CreateStatement() :
{
    final Clauses clauses = new Clauses();
    final Statement statement;
    final Name database;
}
{
    <CREATE> [ <OR> <REPLACE> { clauses.ifExists(Statement.IfExists.REPLACE, lastName()); } ]
    (
        ( <DATABASE> | <SCHEMA> ) IfNotExists(clauses) database = Name() { statement = clauses.database(database); }
    |
        statement = CreateTable(clauses)
    |
        statement = CreateView(clauses)
    |
        statement = CreateAnalyticalView(clauses)
    )
    { return statement; }
}

void IfNotExists(Clauses clauses) :
{}
{
    [ <IF> <NOT> <EXISTS> { clauses.ifExists(Statement.IfExists.KEEP, lastName()); } ]
}

Statement CreateTable(Clauses clauses) :
{
    final RelationName name;
    boolean external = false;
    QueryText query = null;
}
{
    [ <EXTERNAL> { external = true; } ] <TABLE> IfNotExists(clauses) name = RelationName()
    [ <LPAREN> AddColumn(clauses) ( <COMMA> AddColumn(clauses) )* [ <COMMA> ] <RPAREN> ]
    (
        <PARTITIONED> { clauses.once(lastName()); } <BY>
        <LPAREN> AddPartitionColumn(clauses) ( <COMMA> AddPartitionColumn(clauses) )* <RPAREN>
    |
        StoredAs(clauses)
    |
        <LOCATION> { clauses.once(lastName()); } <LITERAL> { clauses.location(lastName()); }
    |
        ( <TBLPROPERTIES> | <WITH> ) <LPAREN> AddOption(clauses) ( <COMMA> AddOption(clauses) )* <RPAREN>
    )*
    [ LOOKAHEAD(1) <AS> query = RestAsQuery() ] <EOF>
    { return external ? clauses.externalTable(name, query) : clauses.table(name, query); }
}

void AddColumn(Clauses clauses) :
{
    final Name name;
    final DataType type;
}
{
    name = Name() type = TypeReference() [ <NULL> ] { clauses.column(name, type); }
}

void AddPartitionColumn(Clauses clauses) :
{
    final Name name;
    DataType type = null;
}
{
    name = Name() [ type = TypeReference() ] { clauses.partitionColumn(name, type); }
}

void StoredAs(Clauses clauses) :
{
    final Name format;
}
{
    <STORED> { clauses.once(lastName()); } <AS> format = Name() { Clauses.checkFormat(format); }
}

void AddOption(Clauses clauses) :
{
    final Name key;
    final String value;
}
{
    ( key = Name() | <LITERAL> { key = lastName(); } ) <EQ> value = OptionValue() { clauses.option(key, value); }
}

String OptionValue() :
{}
{
    <MINUS> <LITERAL> { return "-" + lexeme().text(); }
|
    ( <LITERAL> | <TRUE> | <FALSE> | <ON> | Name() ) { return lexeme().text(); }
}

Statement CreateView(Clauses clauses) :
{
    final RelationName name;
    List<Name> columns = Collections.emptyList();
}
{
    <VIEW> IfNotExists(clauses) name = RelationName() [ columns = Names() ] <AS>
    { return new Statement.CreateView(name, clauses.ifExists(), columns, RestAsQuery()); }
}

Statement CreateAnalyticalView(Clauses clauses) :
{
    final RelationName name;
    List<Name> columns = Collections.emptyList();
    List<Name> partitionedBy = Collections.emptyList();
    boolean manual = false;
    Duration every = null;
    Name amount;
    Name unit;
}
{
    Analytical() <VIEW> IfNotExists(clauses) name = RelationName() [ columns = Names() ]
    (
        <PARTITIONED> { clauses.once(lastName()); } <BY> partitionedBy = Names()
    |
        StoredAs(clauses)
    |
        <REFRESH> { clauses.once(lastName()); }
        (
            <MANUAL> { manual = true; }
        |
            <EVERY> <LITERAL> { amount = lastName(); } unit = Name() { every = Clauses.period(amount, unit); }
        )
    )*
    <AS>
    {
        return new Statement.CreateAnalyticalView(
            name, clauses.ifExists(), columns, partitionedBy, manual, every, RestAsQuery());
    }
}

void Analytical() :
{}
{
    <ANALYTICAL> | <MATERIALIZED>
}

Statement DropStatement() :
{
    final Statement.RelationKind kind;
    final boolean ifExists;
    final Name database;
    final RelationName relation;
    boolean cascade = false;
}
{
    <DROP>
    (
        ( <DATABASE> | <SCHEMA> ) ifExists = IfExists() database = Name() [ <CASCADE> { cascade = true; } | <RESTRICT> ]
        { return new Statement.DropDatabase(database, ifExists, cascade); }
    |
        (
            [ <EXTERNAL> ] <TABLE> { kind = Statement.RelationKind.TABLE; }
        |
            <VIEW> { kind = Statement.RelationKind.VIEW; }
        |
            Analytical() <VIEW> { kind = Statement.RelationKind.ANALYTICAL_VIEW; }
        )
        ifExists = IfExists() relation = RelationName()
        { return new Statement.Drop(kind, relation, ifExists); }
    )
}

boolean IfExists() :
{}
{
    [ <IF> <EXISTS> { return true; } ] { return false; }
}

Statement InsertStatement() :
{
    final RelationName table;
    List<Name> columns = Collections.emptyList();
}
{
    <INSERT> <INTO> [ <TABLE> ] table = RelationName() [ columns = Names() ]
    { return new Statement.Insert(table, columns, RestAsQuery()); }
}

Statement RefreshStatement() :
{
    RelationName name = null;
    boolean full = false;
}
{
    <REFRESH>
    (
        <TABLE> name = RelationName() { return new Statement.RefreshTable(name); }
    |
        [ <FULL> { full = true; } ]
        ( <ALL> Analytical() <VIEWS> | Analytical() <VIEW> name = RelationName() )
        { return new Statement.RefreshViews(name, full); }
    )
}

Statement ExplainStatement() :
{
    boolean analyze = false;
}
{
    <EXPLAIN> [ ( <ANALYZE> | <LPAREN> <ANALYZE> <RPAREN> ) { analyze = true; } ]
    { return new Statement.Explain(RestAsQuery(), analyze); }
}

Statement DescribeStatement() :
{
    final RelationName relation;
}
{
    ( <DESCRIBE> | <DESC> )
    [ [ <TABLE> ] relation = RelationName() { return new Statement.Describe(relation); } ]
    { return new Statement.DescribeQuery(RestAsQuery()); }
}

Statement ShowStatement() :
{
    final RelationName relation;
    Name name = null;
}
{
    <SHOW>
    (
        ( <DATABASES> | <SCHEMAS> ) { return new Statement.ShowDatabases(); }
    |
        <TABLES> [ FromOrIn() name = Name() ] { return new Statement.ShowTables(name); }
    |
        <VIEWS> [ FromOrIn() name = Name() ] { return new Statement.ShowViews(name); }
    |
        Analytical() <VIEWS> { return new Statement.ShowAnalyticalViews(); }
    |
        <PARTITIONS> [ FromOrIn() ] relation = RelationName() { return new Statement.ShowPartitions(relation); }
    |
        <COLUMNS> FromOrIn() relation = RelationName() { return new Statement.Describe(relation); }
    |
        ( <ALL> | name = SettingName() ) { return new Statement.ShowSettings(name); }
    )
}

void FromOrIn() :
{}
{
    <FROM> | <IN>
}

Name SettingName() :
{
    final Name name;
}
{
    name = TimeZoneSetting() { return name; }
|
    name = Name() { return name; }
}

Name TimeZoneSetting() :
{
    final Name name;
}
{
    <TIME> { name = new Name("TimeZone", feed().position(token)); } <ZONE> { return name; }
}

Statement SetStatement() :
{
    final Name setting;
    final String value;
}
{
    <SET> [ <SESSION> ]
    ( setting = TimeZoneSetting() [ <EQ> | <TO> ] | setting = Name() ( <EQ> | <TO> ) )
    value = OptionValue()
    { return lexeme().is("DEFAULT") ? new Statement.Reset(setting) : new Statement.Set(setting, value); }
}

Statement ResetStatement() :
{
    Name setting = null;
}
{
    <RESET> ( <ALL> | setting = SettingName() ) { return new Statement.Reset(setting); }
}
