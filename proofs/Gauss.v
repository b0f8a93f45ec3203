(** Every fraction of polynomials over the rationals has lowest terms. The proof
    is Gauss's, by content and primitive part, one variable at a time. *)
From mathcomp Require Import all_ssreflect all_algebra ring.
From SsrMultinomials Require Import mpoly.
Set Implicit Arguments.
Unset Strict Implicit.
Import GRing.Theory Pdiv.Idomain.
Local Open Scope ring_scope.

Section Domain.
Variable A : idomainType.
Implicit Types a b n d : A.

Definition divides b a := exists q, a = b * q.

(** Every other form of the fraction is this one times a common factor. *)
Definition lowest_terms (n0 d0 : A) :=
  forall n d, n * d0 = n0 * d -> exists g, n = n0 * g /\ d = d0 * g.

Definition reduces n d := exists n0 d0 g, [/\ n = n0 * g, d = d0 * g & lowest_terms n0 d0].
Definition has_lowest_terms := forall n d, reduces n d.

Lemma reduces_over_zero n : reduces n 0.
Proof.
exists 1, 0, n; split; rewrite ?mul1r ?mul0r // => n' d'.
by rewrite mulr0 mul1r => <-; exists n'; rewrite mul1r mul0r.
Qed.

Lemma divides_zero b : divides b 0.
Proof. by exists 0; rewrite mulr0. Qed.

Lemma divides_mul b a c : divides b a -> divides b (c * a).
Proof. by move=> [q ->]; exists (c * q); rewrite mulrCA. Qed.

Lemma divides_rest b a c : divides b c -> divides b (a + c) -> divides b a.
Proof. by move=> [q eq_c] [q' eq_sum]; exists (q' - q); rewrite mulrBr -eq_c -eq_sum addrK. Qed.

Lemma divides_both n0 d0 b a :
  lowest_terms n0 d0 -> b != 0 -> divides b (a * n0) -> divides b (a * d0) -> divides b a.
Proof.
move=> lowest b0 [u eq_u] [v eq_v]; have [|g [eq_n eq_d]] := lowest u v.
  by apply: (mulfI b0); rewrite mulrA -eq_u [RHS]mulrCA -eq_v; ring.
exists g; have [d0_zero|nonzero] := eqVneq d0 0; last first.
  by apply: (mulIf nonzero); rewrite eq_v eq_d; ring.
suff /mulIf : n0 != 0 by apply; rewrite eq_u eq_n; ring.
apply/eqP => n0_zero; have [|h [/eqP]] := lowest 1 0; first by rewrite d0_zero !mulr0.
by rewrite n0_zero mul0r oner_eq0.
Qed.
End Domain.

Section OneVariable.
Variable A : idomainType.
Implicit Types (a b c : A) (p q : {poly A}).

Lemma divides_cons b p c :
  divides b%:P (p * 'X + c%:P) <-> divides b%:P p /\ divides b c.
Proof.
split=> [[]|[[q ->] [e ->]]]; last by exists (q * 'X + e%:P); rewrite polyCM; ring.
move=> q eq_q; split; last first.
  by exists q`_0; rewrite -coefCM -eq_q -cons_poly_def coef_cons.
exists (Poly (behead q)); apply/polyP => i.
by rewrite coefCM coef_Poly nth_behead -coefCM -eq_q -cons_poly_def coef_cons.
Qed.

Lemma divides_shift b p : divides b%:P (p * 'X) -> divides b%:P p.
Proof. by rewrite -[p * 'X]addr0 => /divides_cons[]. Qed.

Lemma scale_cons a p c : a%:P * (p * 'X + c%:P) = a%:P * p * 'X + (a * c)%:P.
Proof. by rewrite polyCM mulrDr mulrA. Qed.

Definition primitive p := forall a b, b != 0 -> divides b%:P (a%:P * p) -> divides b a.

(** Gauss's lemma, by McCoy's argument for zero divisors modulo [b]. *)
Lemma primitive_cancels p q b :
  primitive p -> b != 0 -> divides b%:P (p * q) -> divides b%:P q.
Proof.
move=> prim b0; rewrite -[q]mul1r -polyC1; move: (1 : A).
elim/poly_ind: q => [a _|q c IH a pq]; first by rewrite mulr0; apply: divides_zero.
have lift a' : divides b%:P (p * (a'%:P * (q * 'X + c%:P))) -> divides b (a' * c) ->
    divides b%:P (a'%:P * (q * 'X + c%:P)).
  rewrite scale_cons => whole last; apply/divides_cons; split=> //; apply/IH/divides_shift.
  move: whole; rewrite mulrDr mulrA; apply/divides_rest/divides_mul.
  by have [e ->] := last; exists e%:P; rewrite polyCM.
apply: (lift _ pq); apply: (prim _ _ b0); move: (p) (pq).
elim/poly_ind=> [_|r e IHr whole]; first by rewrite mulr0; apply: divides_zero.
pose rest := r * (a%:P * (q * 'X + c%:P)).
have split_whole : (r * 'X + e%:P) * (a%:P * (q * 'X + c%:P)) =
    rest * 'X + (e * a)%:P * (q * 'X + c%:P) by rewrite /rest polyCM; ring.
rewrite {}split_whole in whole; have last : divides b (e * a * c).
  by move: whole; rewrite scale_cons addrA -mulrDl => /divides_cons[].
rewrite scale_cons; apply/divides_cons; split; last by rewrite mulrC mulrA.
apply/IHr/divides_shift/(divides_rest _ whole)/(lift _ _ last).
by rewrite polyCM -mulrA mulrCA; apply: divides_mul.
Qed.

Hypothesis base : has_lowest_terms A.

Lemma content p : exists c q, p = c%:P * q /\ primitive q.
Proof.
elim/poly_ind: p => [|_ c [k [p [-> prim]]]].
  exists 0, 1; split=> [|a b _]; first by rewrite mul0r.
  by rewrite mulr1 -[a%:P]add0r -(mul0r 'X) => /divides_cons[].
have [k0 [c0 [g [-> -> lowest]]]] := base k c.
exists g, (k0%:P * p * 'X + c0%:P); split=> [|a b b0]; first by rewrite !polyCM; ring.
rewrite scale_cons mulrA -polyCM => /divides_cons[/(prim _ _ b0)].
exact: divides_both.
Qed.

Lemma lowest_cancels (n0 d0 : A) q :
  lowest_terms n0 d0 -> divides d0%:P (n0%:P * q) -> divides d0%:P q.
Proof.
move=> lowest; elim/poly_ind: q => [_|q c IH]; first exact: divides_zero.
rewrite scale_cons => /divides_cons[/IH rest [e eq_e]]; apply/divides_cons; split=> //.
by have [|g [_ ->]] := lowest e c; [rewrite mulrC | exists g].
Qed.

Lemma coprime_form (N D : {poly A}) :
  D != 0 -> exists N1 D1, [/\ D1 != 0, coprimep D1 N1 & N * D1 = N1 * D].
Proof.
move=> D0; have := divpK (dvdp_gcdl N D); have := divpK (dvdp_gcdr N D).
have := @coprimep_div_gcd _ N D; rewrite D0 orbT => /(_ isT).
have := lc_expn_scalp_neq0 N (gcdp N D); have := lc_expn_scalp_neq0 D (gcdp N D).
move: (gcdp N D) => G; move: (_ ^+ scalp D G) (_ ^+ scalp N G) (N %/ G) (D %/ G).
move=> d n N1 D1 d0 n0 coprime eq_D eq_N.
exists (d *: N1), (n *: D1); split; last 1 first.
- by rewrite -scalerAr scalerAl -eq_N -scalerAl scalerAr -eq_D; ring.
- rewrite scale_poly_eq0 negb_or n0; apply/eqP => zero; move/eqP: eq_D.
  by rewrite zero mul0r eq_sym scale_poly_eq0 (negPf d0) (negPf D0).
by rewrite coprimepZl // coprimepZr // coprimep_sym.
Qed.

Lemma poly_lowest_terms : has_lowest_terms [idomainType of {poly A}].
Proof.
move=> N D; have [->|/(coprime_form N) [N1 [D1 [D1_0 coprime cross]]]] := eqVneq D 0.
  exact: reduces_over_zero.
have [n [N2 [eq_N prim_N]]] := content N1; have [d [D2 [eq_D prim_D]]] := content D1.
have [n0 [d0 [h [eq_n eq_d lowest]]]] := base n d.
have := D1_0; rewrite eq_D eq_d polyCM !mulf_eq0 !negb_or => /andP[/andP[d0_0 h0] D2_0].
have same N' D' : N' * D1 = N1 * D' <-> N' * (d0%:P * D2) = n0%:P * N2 * D'.
  have -> : N' * D1 = h%:P * (N' * (d0%:P * D2)) by rewrite eq_D eq_d polyCM; ring.
  have -> : N1 * D' = h%:P * (n0%:P * N2 * D') by rewrite eq_N eq_n polyCM; ring.
  by split=> [/(mulfI h0)|->].
suff least : lowest_terms (n0%:P * N2) (d0%:P * D2).
  by have /same /least [g []] := cross; exists (n0%:P * N2), (d0%:P * D2), g.
move=> N' D' cross'; have /dvdpP [[c q] /= c0 eq_q] : D1 %| D'.
  by rewrite -(Gauss_dvdpr _ coprime) -((same _ _).2 cross') dvdp_mull.
have [|q' eq_q'] := @primitive_cancels D2 (d%:P * q) c prim_D c0.
  by exists D'; rewrite [RHS]mul_polyC eq_q eq_D; ring.
have eq_D' : D' = D2 * q'.
  apply: (@mulfI _ c%:P); first by rewrite polyC_eq0.
  by rewrite [RHS]mulrCA -eq_q' [LHS]mul_polyC eq_q eq_D; ring.
have eq_N' : N2 * (n0%:P * q') = d0%:P * N'.
  apply: (mulIf D2_0); transitivity (n0%:P * N2 * D'); first by rewrite eq_D'; ring.
  by rewrite -cross'; ring.
have [g eq_g] : divides d0%:P q'.
  apply/(lowest_cancels lowest)/(primitive_cancels prim_N); last by exists N'.
  by rewrite -polyC_eq0.
exists g; split; last by rewrite eq_D' eq_g; ring.
by apply: (mulfI d0_0); rewrite -eq_N' eq_g; ring.
Qed.
End OneVariable.

Lemma retract_lowest_terms (A B : idomainType) (f : {rmorphism A -> B}) (g : {rmorphism B -> A}) :
  cancel f g -> has_lowest_terms B -> has_lowest_terms A.
Proof.
move=> fK above n d; have [->|d0] := eqVneq d 0; first exact: reduces_over_zero.
have [n1 [d1 [h [eq_n eq_d lowest]]]] := above (f n) (f d).
have back a b c : f a = b * c -> a = g b * g c by move=> eq_a; rewrite -rmorphM -eq_a fK.
exists (g n1), (g d1), (g h); split; try exact: back.
move=> n' d' cross; have [|k [/back ? /back ?]] := lowest (f n') (f d'); last by exists (g k).
apply: (@mulIf _ h); first by apply: contra_neq d0 => h0; rewrite (back _ _ _ eq_d) h0 rmorph0 mulr0.
rewrite -mulrA -eq_d [RHS]mulrAC -eq_n -!rmorphM (back _ _ _ eq_d) (back _ _ _ eq_n).
by rewrite mulrA cross mulrAC.
Qed.

Lemma same_on_generators n (A : idomainType) (B : ringType) (f g : {rmorphism {mpoly A[n]} -> B}) :
  (forall c, f c%:MP = g c%:MP) -> (forall i, f 'X_i = g 'X_i) -> f =1 g.
Proof.
move=> eq_C eq_X; elim/mpolyind=> [|c m p _ _ IH]; first by rewrite !rmorph0.
rewrite -mul_mpolyC !rmorphD !rmorphM IH eq_C mpolyXE_id !rmorph_prod; congr (_ * _ + _).
by apply: eq_bigr => i _; rewrite !rmorphX eq_X.
Qed.

Theorem mpoly_lowest_terms (A : idomainType) n :
  has_lowest_terms A -> has_lowest_terms [idomainType of {mpoly A[n]}].
Proof.
move=> base; elim: n => [|n /poly_lowest_terms].
  apply: (@retract_lowest_terms _ _ [rmorphism of meval (fun=> 0)] [rmorphism of @mpolyC 0 A] _ base).
  by move=> p; rewrite [p]nvar0_mpolyC /= mevalC.
pose apart (i : 'I_n.+1) : {poly {mpoly A[n]}} := if unlift ord0 i is Some j then ('X_j)%:P else 'X.
pose f := [rmorphism of mmap [rmorphism of polyC \o @mpolyC n A] apart].
pose widen := [rmorphism of mmap [rmorphism of @mpolyC n.+1 A] (fun j : 'I_n => 'X_(lift ord0 j))].
have commutes : commr_rmorph widen 'X_ord0 by move=> p; apply: mulrC.
pose g := [rmorphism of horner_morph commutes].
apply: (@retract_lowest_terms _ _ f g); apply: (@same_on_generators _ _ _ [rmorphism of g \o f] [rmorphism of idfun]).
  by move=> c /=; rewrite mmapC /= horner_morphC /= mmapC.
move=> i /=; rewrite mmapX mmap1U /apart; case: unliftP => [j|] ->; last exact: horner_morphX.
by rewrite horner_morphC /= mmapX mmap1U.
Qed.

Theorem field_lowest_terms (F : fieldType) : has_lowest_terms F.
Proof.
move=> n d; have [->|d0] := eqVneq d 0; first exact: reduces_over_zero.
exists (n / d), 1, d; split; rewrite ?divfK ?mul1r // => n' d'.
by rewrite mulr1 => ->; exists d'; rewrite mul1r.
Qed.
