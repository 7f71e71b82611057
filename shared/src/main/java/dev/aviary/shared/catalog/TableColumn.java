package dev.aviary.shared.catalog;

import dev.aviary.shared.type.DataType;

/** A column of a table. Plans and Aviary's own files refer to it by id; external files are matched by name. */
public record TableColumn(int id, String name, DataType type) {}
