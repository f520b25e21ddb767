déjà: .inf
