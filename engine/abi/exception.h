/* Lowers landingpad and resume with a value of an illegal type. */
#ifndef LATHE_ENGINE_ABI_EXCEPTION_H
#define LATHE_ENGINE_ABI_EXCEPTION_H

#include "engine/ir/graph.h"

Node *lower_exception(Graph *graph, Node *op);

#endif
