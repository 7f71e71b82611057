/** What the coordinator and the workers say to each other. Touches plans and the catalog model. */
package dev.aviary.shared.protocol;
